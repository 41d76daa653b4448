"""A player's public statistics."""
