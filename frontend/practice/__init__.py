"""Practice on a chosen deal or position."""
