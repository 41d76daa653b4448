"""Ratings from public races: a projection of their results."""
