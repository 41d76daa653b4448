"""Finding, following and blocking players, and what other pages show of those followed."""
