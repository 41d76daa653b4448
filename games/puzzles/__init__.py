"""Puzzles: mining them, starting a try at one, and judging the try from its log."""
