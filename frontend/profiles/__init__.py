"""A player's statistics and games."""
