"""The standings of tournaments: a projection of verified results and rulings."""
