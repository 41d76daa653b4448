"""From verified logs to boards, and their moderation."""
