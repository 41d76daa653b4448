"""The ratings of players and puzzles, and choosing a player's next puzzle by them."""
