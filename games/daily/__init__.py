"""The daily challenge: one deal a day, and one ranked attempt at it for each player."""
