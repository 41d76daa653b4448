"""What every kind of competition shares: who can see one, who can enter, and its window."""
