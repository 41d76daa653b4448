"""A verdict on a board and on each of its moves.

Each move first gets a small allowance, and those that are still unknown then share the rest of the
budget. All the searches share what is proved lost.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from games.rules import HOME, Board, Card, IllegalMove, Line, Move, play, take_turn
from games.solver.compiled import kernel
from games.solver.solving import BUDGET, Answer, Verdict, solve_avoiding

# Enough for nearly every move, so that one hard move cannot leave the others unknown.
_FIRST_ALLOWANCE = 1000


@dataclass(frozen=True, slots=True)
class Judgement:
    answer: Answer
    """On the board itself."""
    moves: dict[Move, Answer]
    """On the board after each move."""

    @property
    def positions(self) -> int:
        return self.answer.positions + sum(answer.positions for answer in self.moves.values())


def distinct_moves(board: Board) -> list[Move]:
    """Every legal move. Of several empty cells or columns, the first stands for all."""
    variant, moves = board.variant, []
    tops = {
        column[-1]: place
        for place, column in zip(variant.column_places, board.columns, strict=True)
        if column
    }
    for card in _movable_cards(board):
        source = board.find(card)[0]
        columns = (one for one in variant.column_places if not board.column(one))
        cells = (one for one in variant.cell_places if not board.cell(one))
        onto_cards = (place for top, place in tops.items() if variant.fits(card, top))
        for place in (HOME, *onto_cards, next(columns, source), next(cells, source)):
            with suppress(IllegalMove):
                play(board, move := Move(card, place, variant))
                moves.append(move)
    return moves


def judge(
    board: Board,
    *,
    budget: int = BUDGET,
    moves: Iterable[Move] | None = None,
    autoplay: bool = True,
) -> Judgement:
    """`budget` is for the board and all of `moves`, which default to `distinct_moves`.

    Raises `Malformed` or `IllegalMove`.
    """
    dead = kernel.Table()
    own = solve_avoiding(dead, board, budget // 2)
    after = {
        move: take_turn(board, move, autoplay=autoplay).board
        for move in (distinct_moves(board) if moves is None else moves)
    }
    if own.verdict is Verdict.UNWINNABLE:
        return Judgement(own, dict.fromkeys(after, Answer(Verdict.UNWINNABLE, 0)))

    answers = dict.fromkeys(after, Answer(Verdict.UNKNOWN, 0))
    budget -= own.positions
    for allowance in (_FIRST_ALLOWANCE, budget):
        unknown = [move for move in after if answers[move].verdict is Verdict.UNKNOWN]
        for done, move in enumerate(unknown):
            share = min(allowance, budget // (len(unknown) - done))
            answer = solve_avoiding(dead, after[move], share)
            budget -= answer.positions
            spent = answers[move].positions + answer.positions
            answers[move] = Answer(answer.verdict, spent, answer.line)
    if own.verdict is Verdict.UNKNOWN:
        own = _won_by_a_move(board, answers, own.positions) or own
    return Judgement(own, answers)


def _movable_cards(board: Board) -> list[Card]:
    cards = []
    for column in board.columns:
        for depth, card in enumerate(reversed(column)):
            if depth and not board.variant.fits(column[-depth], card):
                break
            cards.append(card)
    at_home = (Card.of(rank, suit) for suit, rank in enumerate(board.home) if rank)
    return [*cards, *filter(None, board.cells), *at_home]


def _won_by_a_move(board: Board, answers: dict[Move, Answer], positions: int) -> Answer | None:
    for move, answer in answers.items():
        if rest := answer.line:
            first = Line(board, (move,), autoplay=rest.start != play(board, move))
            if rest.autoplay and take_turn(board, move).board == rest.start:
                return Answer(Verdict.WINNABLE, positions, Line(board, (move, *rest.moves)))
            moves = first.written_out().moves + rest.written_out().moves
            return Answer(Verdict.WINNABLE, positions, Line(board, moves, autoplay=False))
    return None
