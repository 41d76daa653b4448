"""A player's inbox and mail, and clubs' announcements."""
