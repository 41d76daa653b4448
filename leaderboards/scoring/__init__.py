"""How results are compared. Pure."""
