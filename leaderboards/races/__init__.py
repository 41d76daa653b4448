"""The places in a race."""
