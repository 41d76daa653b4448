"""What can be watched right now, and how many are watching it."""
