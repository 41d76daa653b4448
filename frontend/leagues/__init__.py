"""Leagues: their pages, routes and socket."""
