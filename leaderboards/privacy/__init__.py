"""A player's own data: exporting it, erasing it, and moving a guest's to an account."""
