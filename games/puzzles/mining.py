"""Finding puzzles in games. It runs in the solver's processes, and must not import Django.

An idea is a move that is not obvious (`obvious.py`). Every puzzle needs:

- five or more first moves, of which at most two in five are right, or a guess would solve it;
- an idea in every solution, and two from six moves up, or tapping would solve it;
- a proof for every move, with auto-play on, or a right move could be called wrong.

A finish has at most 25 positions in all its solutions, or the order of its moves would hardly
matter. A rescue needs:

- one empty cell and at most one card that fits anywhere, or spare moves would keep it winnable;
- most first moves stuck within 100 positions, or no person could see why they lose;
- at most four right positions after each move, or there would be no one way out to find;
- a last move at which a third of the moves lose, or it would be over after the first;
- a solution that ends with an empty cell or column, or it would not feel like a way out.

The filter was set by a model that read mined puzzles, and not by people who played them.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from games import solver
from games.puzzles.obvious import obvious_moves
from games.puzzles.tasks import PuzzleKind, Task, fingerprint
from games.rules import DECK, FREECELL, Board, Line, Move, is_safe, take_turn
from games.solver import Verdict
from games.solver.searches import Ruleset, best_first
from games.solver.weights import QUICK

FINISH_MOVES = range(2, 9)
RESCUE_MOVES = range(2, 6)

_GAME_BUDGET = 20_000
_GAME_WIDTH = 10
_FINISH_BUDGET = 5000
_RESCUE_BUDGET = 10_000
_DEAD_END_BUDGET = 100
_LAST_BOARDS = 12
_MOST_HOME_IN_RESCUE = 12
_MOST_TIGHT_SPOTS = 12
_MOST_WAYS_OUT = 4
_MOST_BOARDS = 25
_FEWEST_CHOICES = 5


class Found(NamedTuple):
    task: Task
    difficulty: int
    """A guess at its rating."""


class _Rejected(Exception):
    """The board makes no puzzle."""


@dataclass(frozen=True)
class _Choice:
    """A board that a solution passes."""

    board: Board
    results: dict[Move, Board]
    """The board after each move that changes more than the order of the cells and columns."""
    right: list[Move]

    @cached_property
    def obvious(self) -> set[Move]:
        return obvious_moves(self.board, self.results)


_Levels = list[dict[str, _Choice]]
"""By fingerprint: the first choice, those after one move, and so on."""


def mine_own_game(seed: int, kinds: Collection[PuzzleKind]) -> list[Found]:
    """The solver plays a shuffled deck. That is no numbered deal, so it is never sealed."""
    deck = Random(seed).sample(DECK, len(DECK))
    count = FREECELL.columns
    board = Board(tuple(tuple(deck[column::count]) for column in range(count)))
    line = solver.shorten(solver.solve(board, budget=_GAME_BUDGET), width=_GAME_WIDTH).line
    return mine_game(line.boards(), kinds) if line else []


def mine_game(boards: Sequence[Board], kinds: Collection[PuzzleKind]) -> list[Found]:
    """At most one puzzle of each kind, since boards of one game are much alike."""
    settled = [board for board in boards if not (board.won or _awaits_autoplay(board))]
    early = [board for board in settled if board.cards_home <= _MOST_HOME_IN_RESCUE]
    searches = {
        PuzzleKind.FINISH: _first(_finish, settled[-_LAST_BOARDS:][::-1]),
        PuzzleKind.RESCUE: _first(_rescue, islice(_tight_spots(early), _MOST_TIGHT_SPOTS)),
    }
    return [found for kind in kinds for found in searches[kind]]


def _first(make: Callable[[Board], Found], boards: Iterable[Board]) -> Iterator[Found]:
    for board in boards:
        with suppress(_Rejected):
            yield make(board)
            return


def _awaits_autoplay(board: Board) -> bool:
    exposed = [*(column[-1] for column in board.columns if column), *board.cells]
    return any(card and board.goes_home(card) and is_safe(board, card) for card in exposed)


def _finish(board: Board) -> Found:
    line = solver.win_within(board, max(FINISH_MOVES), budget=_FINISH_BUDGET).line
    if line is None or len(line.moves) not in FINISH_MOVES:
        raise _Rejected
    # Most boards fail on this one line already, which is far cheaper than finding every line.
    turns = zip(line.boards(), line.moves, strict=False)
    ideas = sum(move not in obvious_moves(each, _results(each)) for each, move in turns)
    if ideas < _fewest_ideas(len(line.moves)):
        raise _Rejected
    levels: _Levels = []
    for left in reversed(range(len(line.moves))):
        boards = _next_boards(levels, board)
        if len(boards) + sum(map(len, levels)) > _MOST_BOARDS:
            raise _Rejected
        levels.append({key: _choice_in_finish(each, left) for key, each in boards.items()})
        _require_narrow_start(levels)
    return _found(PuzzleKind.FINISH, board, levels)


def _choice_in_finish(board: Board, moves_left: int) -> _Choice:
    results = _results(board)
    answers = {
        move: solver.win_within(after, moves_left, budget=_FINISH_BUDGET)
        for move, after in results.items()
    }
    return _Choice(board, results, _winning(answers))


def _tight_spots(boards: Sequence[Board]) -> Iterator[Board]:
    """Boards with one cell left, and little to do but choose the card that takes it.

    A won game seldom passes one, so these also come from parking cards as a hasty player would.
    """
    seen = set()
    waiting = [board for board in reversed(boards) if None in board.cells]
    while waiting:
        board = waiting.pop()
        if (key := fingerprint(board)) in seen or not all(board.columns):
            continue
        seen.add(key)
        if board.cells.count(None) > 1:
            cell = board.variant.cell_places[board.cells.index(None)]
            waiting += [take_turn(board, Move(pile[-1], cell)).board for pile in board.columns]
        elif _fitting_cards(board) <= 1 and _looks_narrow(board):
            yield board


def _looks_narrow(board: Board) -> bool:
    """Whether most moves, but not all, soon get stuck. It replays no win, and proves nothing."""
    results, alive = _results(board), 0
    for after in results.values():
        alive += not best_first(after, Ruleset.FORWARD, QUICK, _DEAD_END_BUDGET).exhausted
        if not _is_narrow(alive, len(results)):
            return False
    return alive > 0


def _fitting_cards(board: Board) -> int:
    """How many exposed cards can go home or onto another."""
    tops = [column[-1] for column in board.columns]
    exposed = [*tops, *filter(None, board.cells)]
    return sum(
        board.goes_home(card) or any(board.variant.fits(card, top) for top in tops)
        for card in exposed
    )


def _rescue(board: Board) -> Found:
    """It ends with the last choice at which a third of the moves lose and one makes room."""
    levels: _Levels = []
    moves = 0
    while len(levels) < max(RESCUE_MOVES):
        if not 0 < len(boards := _next_boards(levels, board)) <= _MOST_WAYS_OUT:
            break
        level = {key: _choice_in_rescue(each) for key, each in boards.items()}
        if not all(choice.right for choice in level.values()):
            raise _Rejected
        levels.append(level)
        _require_narrow_start(levels)
        is_risky = all(3 * len(each.right) <= 2 * len(each.results) for each in level.values())
        if is_risky and _with_room(_next_boards(levels, board)):
            moves = len(levels)
    if moves not in RESCUE_MOVES:
        raise _Rejected
    return _found(PuzzleKind.RESCUE, board, levels[:moves])


def _with_room(boards: dict[str, Board]) -> list[str]:
    """The fingerprints of those with an empty cell or column."""
    return [key for key, one in boards.items() if None in one.cells or not all(one.columns)]


def _choice_in_rescue(board: Board) -> _Choice:
    results = _results(board)
    judged = solver.judge(board, budget=_RESCUE_BUDGET, moves=list(results))
    return _Choice(board, results, _winning(judged.moves))


def _results(board: Board) -> dict[Move, Board]:
    here = fingerprint(board)
    results = {move: take_turn(board, move).board for move in solver.distinct_moves(board)}
    return {move: after for move, after in results.items() if fingerprint(after) != here}


def _winning(answers: dict[Move, solver.Answer]) -> list[Move]:
    for answer in answers.values():
        if answer.verdict is Verdict.UNKNOWN or (answer.line and not answer.line.autoplay):
            raise _Rejected
    return [move for move, answer in answers.items() if answer.line]


def _next_boards(levels: _Levels, start: Board) -> dict[str, Board]:
    """Those that right moves reach from the last level, and that no fewer moves reach."""
    if not levels:
        return {fingerprint(start): start}
    boards = (choice.results[move] for choice in levels[-1].values() for move in choice.right)
    reached = {fingerprint(board): board for board in boards}
    return {key: new for key, new in reached.items() if not any(key in old for old in levels)}


def _require_narrow_start(levels: _Levels) -> None:
    [first] = levels[0].values()
    if not _is_narrow(len(first.right), len(first.results)):
        raise _Rejected


def _is_narrow(right: int, choices: int) -> bool:
    return choices >= _FEWEST_CHOICES and 5 * right <= 2 * choices


def _found(kind: PuzzleKind, start: Board, levels: _Levels) -> Found:
    goals = _next_boards(levels, start)
    ideas = _ideas_needed(levels, goals)
    if not _fewest_ideas(len(levels)) <= ideas[fingerprint(start)] < inf:
        raise _Rejected
    answers = {key: depth for depth, level in enumerate(levels) for key in level}
    answers |= dict.fromkeys(goals, len(levels))
    line = _line(start, levels, answers, _ideas_needed(levels, _with_room(goals)))
    task = Task(kind, line, answers)
    return Found(task, _difficulty(task, int(ideas[fingerprint(start)])))


def _fewest_ideas(moves: int) -> int:
    """A long puzzle with one idea is mostly tidying up."""
    return 1 if moves < 6 else 2


def _ideas_needed(levels: _Levels, goals: Collection[str]) -> dict[str, float]:
    """From each board, the fewest moves that are not obvious in any line to a goal."""
    ideas = dict.fromkeys(goals, 0.0)
    for level in reversed(levels):
        ideas |= {
            key: min(
                ideas.get(fingerprint(choice.results[move]), inf) + (move not in choice.obvious)
                for move in choice.right
            )
            for key, choice in level.items()
        }
    return ideas


def _line(start: Board, levels: _Levels, answers: dict[str, int], ideas: dict[str, float]) -> Line:
    """The solution that is easiest to follow."""
    board, moves = start, []
    for depth in range(1, len(levels) + 1):
        results = _results(board)
        obvious = obvious_moves(board, results)
        costs = {
            move: ideas.get(key, inf) + (move not in obvious)
            for move, after in results.items()
            if answers.get(key := fingerprint(after)) == depth
        }
        moves.append(min(costs, key=costs.__getitem__))
        board = results[moves[-1]]
    return Line(start, tuple(moves))


def _difficulty(task: Task, ideas: int) -> int:
    return (700 if task.kind is PuzzleKind.FINISH else 1000) + 80 * task.moves + 120 * ideas
