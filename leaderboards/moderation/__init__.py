"""Reports and cheat flags open cases, moderators rule on them, and players can appeal."""
