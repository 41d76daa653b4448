"""Clubs: groups of players with their own events and their own view of each leaderboard."""
