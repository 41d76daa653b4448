"""The solver at a player's service: hints, the winnable light, and analysing an ended game."""
