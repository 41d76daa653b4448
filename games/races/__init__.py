"""Races: rooms in which players start the same deal at the same instant."""
