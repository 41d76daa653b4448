"""Puts the features together: their pages, their API routes and their sockets."""
