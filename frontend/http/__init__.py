"""How every request is handled: the ASGI handler, middleware, errors, health and metrics."""
