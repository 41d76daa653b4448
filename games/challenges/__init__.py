"""Challenges: a blind set for two players, which each plays when they like."""
