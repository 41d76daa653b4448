"""Comparing two games on one deal."""
