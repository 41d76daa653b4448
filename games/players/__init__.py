"""Who plays: guests and accounts, their names and their tokens."""
