"""The results of ended games and races, computed from their verified logs."""
