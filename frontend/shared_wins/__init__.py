"""The page that a “Beat my time” link opens."""
