"""Downloading the signed archive of a daily or a tournament."""
