"""A player's own data: exporting it and erasing it."""
