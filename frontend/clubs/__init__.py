"""Clubs, their members and their settings."""
