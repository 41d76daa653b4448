"""The boards, as queries over results and rulings."""
