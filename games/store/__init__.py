"""Games and their events in the database. Nothing else writes events."""
