"""Plumbing for the rest of the site: database threads, pub/sub, background tasks, process pools."""
