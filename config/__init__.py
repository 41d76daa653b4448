"""Puts the packages together: settings, URLs, the server, backups and the command line."""
