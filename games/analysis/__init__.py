"""What the solver does for players: hints, the winnable check, and analysis of ended games."""
