"""Sessions, signing in and resetting a password."""
