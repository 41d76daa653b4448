"""The game: its rules, its log, and how games are stored and played."""
