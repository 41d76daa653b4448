"""Rooms in which players race one deal from one instant."""
