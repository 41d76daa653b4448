"""Leagues: a club's season of numbered rounds. `leaderboards.leagues` adds them up."""
