"""Finding other players, following them, and blocking them."""
