"""The positions one move away from a position. A move includes the auto-play after it."""

from games.rules.cards import KING
from games.solver.positions import (
    CELL,
    COLUMN,
    EMPTY_CELL,
    EMPTY_COLUMN,
    HOME,
    KEY_TERM,
    ONE_RANK,
    Position,
)
from games.solver.rulesets import Ruleset

TO_HOME = -1
"""As an index into a variant's places, of which home is the last."""
_FIRST_KING = KING * ONE_RANK
_BYTE = [bytes([code]) for code in range(64)]


def successors(position: Position, ruleset: Ruleset, seen: set[int]) -> list[Position]:
    """The positions one move away that are not in `seen`, to which they are added."""
    key, piles, home, path = position
    # From the right, so that the leftmost empty cell and column overwrite the others.
    tops = {piles[index][-1]: index for index in range(len(piles) - 1, -1, -1)}
    safe = ruleset.safe(home)
    # Auto-play has not run at the deal, or after a take-back.
    overdue = not tops.keys().isdisjoint(safe)
    found: list[Position] = []
    for source, count, target in _moves(piles, home, tops, ruleset):
        pile = piles[source]
        card, uncovered = pile[-count], pile[-count - 1]
        going_home = target == TO_HOME
        term = KEY_TERM[card]
        new_key = key - term[uncovered] + term[HOME if going_home else piles[target][-1]]
        cascades = going_home or overdue or uncovered in safe
        if not cascades and new_key in seen:
            continue
        new_piles, new_home = piles.copy(), home
        new_piles[source] = pile[:-count]
        if going_home:
            new_home = home.replace(_BYTE[card], _BYTE[card + ONE_RANK])
        else:
            new_piles[target] += pile[-count:]
        if cascades:
            new_key, new_home = _auto_play(new_key, new_piles, new_home, ruleset)
            if new_key in seen:
                continue
        seen.add(new_key)
        found.append((new_key, new_piles, new_home, (path, card, target)))
    if ruleset.every_move:
        found += _take_backs(position, tops, ruleset, seen)
    return found


def _moves(
    piles: list[bytes], home: bytes, tops: dict[int, int], ruleset: Ruleset
) -> list[tuple[int, int, int]]:
    """Source, number of cards and target. Only the first empty cell and column are tried."""
    cell, column = tops.get(CELL), tops.get(COLUMN)
    limit = 1 if cell is None else 1 + piles.count(EMPTY_CELL)
    all_hosts, kings_only, every_move = ruleset.hosts, ruleset.kings_only, ruleset.every_move
    if column is not None and not kings_only:
        limit <<= piles.count(EMPTY_COLUMN)
    moves = []
    for card, source in tops.items():
        if card <= CELL:
            continue
        if card in home:
            moves.append((source, 1, TO_HOME))
        pile, count = piles[source], 1
        while True:
            hosts, below = all_hosts[card], pile[-count - 1]
            in_run = below in hosts
            worth_parking = not in_run or below in home
            for host in hosts:
                if host in tops and piles[tops[host]][0] == COLUMN:
                    moves.append((source, count, tops[host]))
                    worth_parking = False
            if worth_parking or every_move:
                if cell is not None and count == 1 and below != CELL:
                    moves.append((source, 1, cell))
                fills = card >= _FIRST_KING if kings_only else 2 * count <= limit
                if column is not None and fills and below != COLUMN:
                    moves.append((source, count, column))
            if count == limit or not in_run:
                break
            card, count = below, count + 1
    return moves


def _take_backs(
    position: Position, tops: dict[int, int], ruleset: Ruleset, seen: set[int]
) -> list[Position]:
    key, piles, home, path = position
    found: list[Position] = []
    for card in ruleset.worth_taking_back(home):
        for below in (*ruleset.hosts[card], COLUMN, CELL):
            if below not in tops or (below != CELL and piles[tops[below]][0] == CELL):
                continue
            if below == COLUMN and ruleset.kings_only and card < _FIRST_KING:
                continue
            if (new_key := key + KEY_TERM[card][below]) not in seen:
                seen.add(new_key)
                new_piles, target = piles.copy(), tops[below]
                new_piles[target] += _BYTE[card]
                new_home = home.replace(_BYTE[card + ONE_RANK], _BYTE[card])
                found.append((new_key, new_piles, new_home, (path, card, target)))
    return found


def _auto_play(key: int, piles: list[bytes], home: bytes, ruleset: Ruleset) -> tuple[int, bytes]:
    """Takes the cards off `piles` in place. Their order makes no difference to the outcome."""
    before = None
    while home != before and (safe := ruleset.safe(home)):
        before = home
        for index, pile in enumerate(piles):
            if (card := pile[-1]) in safe:
                key -= KEY_TERM[card][pile[-2]]
                piles[index] = pile[:-1]
                home = home.replace(_BYTE[card], _BYTE[card + ONE_RANK])
    return key, home
