"""A server process: the ASGI application, its background work, and running it under Daphne."""
