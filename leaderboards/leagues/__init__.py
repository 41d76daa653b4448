"""A league's tables, which add up the placings of its rounds."""
