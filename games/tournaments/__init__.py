"""Tournaments: sets of deals over a window, and timed arenas."""
