"""What is known about a numbered deal, and how far a player has come through the deals."""
