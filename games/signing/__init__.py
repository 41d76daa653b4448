"""The key with which the site signs its logs and archives."""
