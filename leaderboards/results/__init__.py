"""Results: what the verifier found in an ended game."""
