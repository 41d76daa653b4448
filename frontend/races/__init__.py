"""Race rooms, and races against the computer."""
