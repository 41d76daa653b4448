"""“Beat my time”: practice on the deal of a win that was shared, with that win as the ghost."""
