"""Two ended games on one deal: where their lines part, and where time was gained and lost."""

from typing import NamedTuple

from games.access import VisibleGame
from games.log.history import KeptMove
from games.log.timing import SPLITS, Split, Timing, splits_of
from games.refusal import Malformed, Refusal, gettext_noop
from games.rules import DECK
from games.store.models import Game
from games.store.summaries import VerifiedLog, verified_log
from games.watching.timings import timing_of_game
from leaderboards.scoring.copied_lines import step_of


class Compared(NamedTuple):
    game: Game
    log: VerifiedLog
    timing: Timing
    parting_move: KeptMove | None
    """Its first kept move that the other game did not make. None if it has no more."""


class Stretch(NamedTuple):
    """The part of both games that ends at a split. The first ends at the first move."""

    split: Split
    lost_ms: int | None
    """How much longer the first game took over it. None unless both got to its end."""


class Comparison(NamedTuple):
    games: tuple[Compared, Compared]
    same_moves: int
    """How many kept moves both games begin with."""
    stretches: list[Stretch]


def compare(one: VisibleGame, other: VisibleGame) -> Comparison:
    """Raises `Refusal`."""
    logs = logs_on_one_deal(one, other)
    if one.game == other.game:
        raise Malformed(gettext_noop("A game cannot be compared with itself"))
    moves = [log.kept_moves() for log in logs]
    same = _same_moves(*logs)
    ours, theirs = (
        Compared(game, log, timing_of_game(game, log), next(iter(kept[same:]), None))
        for game, log, kept in zip((one.game, other.game), logs, moves, strict=True)
    )
    return Comparison((ours, theirs), same, _stretches(*logs))


def logs_on_one_deal(one: VisibleGame, other: VisibleGame) -> tuple[VerifiedLog, VerifiedLog]:
    """The seal is checked first, or the answer would tell which deal a sealed game is on."""
    ours, theirs = log_to_compare(one), log_to_compare(other)
    if ours.state.layout != theirs.state.layout:
        raise Malformed(gettext_noop("These two games are not on the same deal"))
    return ours, theirs


def log_to_compare(visible: VisibleGame) -> VerifiedLog:
    """Raises `Refusal` if the game is sealed to the viewer, or is running."""
    found = verified_log(visible.game)
    visible.access(ended=True).require_log()
    if not found.state.ended:
        raise Refusal("not_ended", gettext_noop("Two games can be compared once both have ended"))
    return found


def _same_moves(*logs: VerifiedLog) -> int:
    """Which free cell or empty column a card goes to makes no difference."""
    ours, theirs = (
        list(map(step_of, log.kept_boards(), (kept.move for kept in log.kept_moves())))
        for log in logs
    )
    shorter = min(len(ours), len(theirs))
    return next((at for at in range(shorter) if ours[at] != theirs[at]), shorter)


def _stretches(ours: VerifiedLog, theirs: VerifiedLog) -> list[Stretch]:
    splits = splits_of(ours.summary.progress, theirs.summary.progress, (*SPLITS, len(DECK)))
    stretches, behind_ms = [], 0
    for split in [Split(0, _first_move_ms(ours), _first_move_ms(theirs)), *splits]:
        if split.behind_ms is None:
            stretches.append(Stretch(split, None))
        else:
            stretches.append(Stretch(split, split.behind_ms - behind_ms))
            behind_ms = split.behind_ms
    return stretches


def _first_move_ms(log: VerifiedLog) -> int | None:
    return next((event["at_ms"] for event in log.history.events if event["type"] == "moved"), None)
