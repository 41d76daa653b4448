"""A player's account: signing up and in, the ways to do that, tokens and deletion."""
