"""The boards: a projection of results, ratings and rulings, with a row for each place."""
