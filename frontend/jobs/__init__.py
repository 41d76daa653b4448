"""The admin's list of the background jobs that were set aside."""
