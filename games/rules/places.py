"""Where a card can be: a column, a free cell, or home."""

COLUMNS = tuple("12345678")
CELLS = tuple("abcd")
HOME = "h"
PLACES = (*COLUMNS, *CELLS, HOME)
