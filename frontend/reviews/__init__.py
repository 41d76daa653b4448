"""Reviews of ended games, and solutions to watch."""
