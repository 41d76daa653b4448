"""Solo games."""
