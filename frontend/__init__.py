"""All that faces a client. It has no rule of its own."""
