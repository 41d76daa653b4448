"""The daily challenge: one deal per day, and one ranked attempt at it per player."""
