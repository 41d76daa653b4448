"""Knockouts: a club’s seeded bracket, whose matches are blind sets or live races for two."""
