"""Puts the packages together: settings, routes, background work and the command line."""
