"""The first lesson and the help pages."""
