"""The inner search: plain Python that the installation compiles to C if it can.

Compiled, a local variable is an `int` unless it is annotated, an `int` has 64 bits, `//` and `%`
round towards zero, and no index is checked. So the code here keeps to numbers below 2**63, divides
only those that are not negative, and never counts an index from the end.
`config/cython_source.py` has the translation.
"""

from games.solver.kernel.bounds import LowerBound
from games.solver.kernel.moves import Moves
from games.solver.kernel.positions import Position
from games.solver.kernel.searches import Beam, BestFirst, Deepening
from games.solver.kernel.tables import Table

__all__ = ["Beam", "BestFirst", "Deepening", "LowerBound", "Moves", "Position", "Table"]
