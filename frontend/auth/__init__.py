"""Sessions: which player a request comes from."""
