"""Checking each ranked win for signs of cheating, and gathering the evidence on a podium."""
