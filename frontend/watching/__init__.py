"""The games and races that can be watched now."""
