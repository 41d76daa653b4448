"""Leaderboards: a projection of results, ratings and rulings, stored as one entry per rank."""
