"""Choosing the deals of ranked games."""
