"""Looking at games: live lists, spectator counts, a player's running games, and reviews."""
