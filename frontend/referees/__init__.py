"""The evidence on a podium, for moderators and for a competition's organisers."""
