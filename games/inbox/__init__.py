"""Each player's inbox of activities, and the mail that they can ask to get about them."""
