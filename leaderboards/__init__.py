"""Results, ratings and leaderboards, all derived from verified logs, and their moderation."""
