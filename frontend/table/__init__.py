"""One game, whatever its mode: its page, routes, socket and result panel."""
