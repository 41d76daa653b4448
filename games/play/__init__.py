"""Playing: starting games, taking commands, and the one path for every ending."""
