"""How a game compares with another on its deal, and with the rest of its player's wins."""
