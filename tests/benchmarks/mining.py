"""The row of `make bench-solver` for mining puzzles."""

import time
from collections import Counter
from itertools import count

from games.puzzles.mining import mine_own_game
from games.puzzles.tasks import PuzzleKind

PER_KIND = 50
TARGET_S_PER_PUZZLE = 600 / 500


def mining():
    """As a site does it: each game is searched for the kinds that still have room."""
    found, began_at = Counter(), time.process_time()
    for seed in count(1):
        kinds = [kind for kind in PuzzleKind if found[kind] < PER_KIND]
        if not kinds:
            break
        found.update(task.kind for task, _ in mine_own_game(seed, kinds))
    seconds = time.process_time() - began_at
    return (
        f"mining {found.total()} puzzles, half of each kind",
        f"{seconds:.0f} s, from {seed - 1:,} games",
        "",
        seconds <= TARGET_S_PER_PUZZLE * found.total(),
    )
