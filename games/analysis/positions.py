"""The analysis of one position, in steps that run in the solver's processes.

Steps are short, so that verdicts can be shown as they arrive, other players get their turns in
between, and little is wasted on a position that the player has left. No Django is imported here.
"""

from dataclasses import dataclass, replace

from games import solver
from games.rules import Board, Line, Move
from games.solver import Verdict

ROUND_BUDGETS = (20_000, 100_000, 400_000)
"""Each round is shared by whatever is still unknown. Most positions need only the first."""
LINE_BUDGET = 30_000


@dataclass(frozen=True, slots=True)
class Analysis:
    """Until it is `done`, an unknown verdict may still be settled and the line may get shorter."""

    board: Board
    autoplay: bool
    """Whether auto-play follows each of `moves`."""
    moves: dict[Move, Verdict]
    """Every legal move, with the verdict on the board that it leads to."""
    verdict: Verdict = Verdict.UNKNOWN
    line: Line | None = None
    optimal: bool = False
    rounds: int = 0
    shortened: bool = False

    @classmethod
    def of(cls, board: Board, *, autoplay: bool = True) -> "Analysis":
        return cls(board, autoplay, dict.fromkeys(solver.distinct_moves(board), Verdict.UNKNOWN))

    @property
    def done(self) -> bool:
        if self.line and not self.shortened:
            return False
        settled = Verdict.UNKNOWN not in (self.verdict, *self.moves.values())
        return settled or self.rounds == len(ROUND_BUDGETS)

    def advanced(self) -> "Analysis":
        """The analysis after one more step."""
        if self.line and not self.shortened:
            return self._with_shorter_line(self.line)
        return self._after_a_round()

    def _after_a_round(self) -> "Analysis":
        unknown = [move for move, verdict in self.moves.items() if verdict is Verdict.UNKNOWN]
        found = solver.judge(
            self.board, budget=ROUND_BUDGETS[self.rounds], moves=unknown, autoplay=self.autoplay
        )
        moves = self.moves | {move: answer.verdict for move, answer in found.moves.items()}
        after = replace(self, moves=moves, rounds=self.rounds + 1)
        if self.verdict is not Verdict.UNKNOWN:
            return after
        return replace(after, verdict=found.answer.verdict)._with_line(found.answer.line)

    def _with_shorter_line(self, known: Line) -> "Analysis":
        found = solver.shortest(self.board, budget=LINE_BUDGET)
        # On a hard board, this smaller search may find no win at all.
        better = found.line and (found.optimal or len(found.line.moves) <= len(known.moves))
        after = replace(self, shortened=True, optimal=found.optimal and self.autoplay)
        return after._with_line(found.line) if better else after

    def _with_line(self, line: Line | None) -> "Analysis":
        if line and line.autoplay and not self.autoplay:
            line = line.written_out()
        moves = self.moves
        if line and line.moves and line.autoplay == self.autoplay and line.moves[0] in moves:
            moves = moves | {line.moves[0]: Verdict.WINNABLE}
        return replace(self, line=line, moves=moves)
