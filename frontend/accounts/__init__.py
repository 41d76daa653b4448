"""A player's account: signing up and in, passwords, tokens and deletion."""
