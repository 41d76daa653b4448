"""Reports and appeals for players, and the moderators' pages."""
