"""Challenges between two players."""
