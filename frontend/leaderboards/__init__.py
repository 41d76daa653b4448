"""The leaderboards' pages, routes and sockets."""
