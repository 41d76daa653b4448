"""Finding the lines that are most like a game's: other players', and the solver's own."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from itertools import accumulate
from typing import NamedTuple, cast

from django.core.cache import cache
from django.utils import timezone

from games.analysis.solver_jobs import find_own_lines
from games.daily.pars import par_line_of
from games.infra.background import short_transaction
from games.infra.solver_pools import BACKGROUND
from games.log.events import PAUSED_MS
from games.rules import HOME, Line, Setup
from games.store.models import Game
from games.store.summaries import VerifiedLog, verified_log
from leaderboards.fair_play.models import PlayedLine, Run
from leaderboards.scoring.copied_lines import Match, Steps, compare, runs_of, steps_of

_CANDIDATES = 4
_CACHED_FOR_S = 6 * 60 * 60
_KEPT_FOR = timedelta(days=3)
# A tournament is open for up to 31 days.
_KEPT_IN_COMPETITION_FOR = timedelta(days=32)
_LINES_PER_DELETE = 20


class SolverLines(NamedTuple):
    lines: list[Line]
    steps: list[Steps]

    @classmethod
    def of(cls, lines: list[Line]) -> "SolverLines":
        return cls(lines, [steps_of(line.boards(), line.moves) for line in lines])


class Likeness(NamedTuple):
    match: Match
    game: Game | None
    """None for one of the solver's lines."""


def has_shared_deal(game: Game) -> bool:
    """Whether others play its deal for a rank too. Otherwise it is the player's alone."""
    return game.fixed_deadline is not None and game.mode.ranked


def kept_steps(verified: VerifiedLog) -> list[str]:
    return steps_of(verified.kept_boards(), [kept.move for kept in verified.kept_moves()])


def _solver_lines(setup: Setup, *, is_shared: bool) -> SolverLines:
    """It may wait for the solver. All the games on a deal share one search."""
    key = f"solver-lines:{setup.key}:{is_shared}"
    if (found := cache.get(key)) is None:
        lines = BACKGROUND.run(partial(find_own_lines, setup, with_par=is_shared))
        # An earlier version's solver may have found the par line that the site shows.
        lines += filter(None, [par_line_of(setup) if is_shared else None])
        cache.set(key, found := SolverLines.of(lines), _CACHED_FOR_S)
    return cast(SolverLines, found)


def closest_solver_line(game: Game) -> Line | None:
    """The caller must first check with `games.seals` that the viewer may see the deal."""
    ours = kept_steps(verified_log(game))
    lines, steps = _solver_lines(game.setup, is_shared=has_shared_deal(game))
    shares = [
        compare(ours, theirs, (), crowd=0, variant=game.setup.variant).share for theirs in steps
    ]
    return lines[shares.index(max(shares))] if lines else None


def most_like(game: Game, steps: Steps, *, is_shared: bool) -> list[Likeness]:
    """The closest first. On a shared deal, this also stores the line for later ones to find."""
    setup = game.setup
    solvers = _solver_lines(setup, is_shared=is_shared).steps
    good_steps = {step for line in solvers for step in line}
    match = partial(compare, steps, good_steps=good_steps, variant=setup.variant)
    found = [Likeness(match(line, crowd=0), None) for line in solvers]
    if is_shared:
        runs = runs_of(setup.key, steps)
        # Storing comes first, so that of two games that are checked at once, one finds the other.
        crowd = _store(game, steps, runs)
        found += [
            Likeness(match(line.steps.split(), crowd=crowd), line.game)
            for line in _with_most_of(runs, game)
        ]
    return sorted(found, key=lambda one: (one.match.margin, one.match.share), reverse=True)


def came_later(game: Game, other: Game) -> bool:
    """Whether `game` made most of the steps that the two share after `other` had made them.

    Whoever copies a live game may well finish first.
    """
    if other.instant(other.snapshot.real_ms) <= game.started_at:
        return True
    ours, theirs = _times_of_steps(game), _times_of_steps(other)
    shared = ours.keys() & theirs.keys()
    return 2 * sum(ours[step] > theirs[step] for step in shared) > len(shared)


def record_closest(game: Game, closest: Likeness) -> None:
    """For the moderators' evidence. It outlasts the steps."""
    fields = {"closest_share": closest.match.share, "closest_game": closest.game}
    if not PlayedLine.objects.filter(game=game).update(**fields):
        PlayedLine.objects.create(game=game, number=0, **fields)


def forget_old_lines() -> bool:
    """Forget one batch, and return whether more may be waiting."""
    old = list(PlayedLine.objects.filter(expires_at__lte=timezone.now())[:_LINES_PER_DELETE])
    if old:
        keys = [key for line in old for key in _indexed(runs_of(line.deal_key, line.steps.split()))]
        lines = PlayedLine.objects.filter(pk__in=[line.pk for line in old])
        with short_transaction():
            Run.objects.filter(key__in=keys, line__in=old).delete()
            lines.filter(closest_share=None).delete()
            lines.update(deal_key="", steps="", expires_at=None)
    return len(old) == _LINES_PER_DELETE


def _store(game: Game, steps: Steps, runs: Sequence[int]) -> int:
    """Returns how many lines on the deal came before."""
    deal_key = game.setup.key
    on_deal = PlayedLine.objects.filter(deal_key=deal_key, expires_at__isnull=False)
    last = on_deal.order_by("-number").values_list("number", flat=True).first()
    line = PlayedLine(
        game=game,
        deal_key=deal_key,
        number=0 if last is None else last + 1,
        steps=" ".join(steps),
        expires_at=timezone.now()
        + (_KEPT_IN_COMPETITION_FOR if game.competition_id else _KEPT_FOR),
    )
    with short_transaction():
        PlayedLine.objects.bulk_create([line], ignore_conflicts=True)
        new = [Run(key=key, line_id=game.id) for key in _indexed(runs)]
        Run.objects.bulk_create(new, ignore_conflicts=True)
    return line.number


def _indexed(runs: Sequence[int]) -> Sequence[int]:
    """Every other run is enough, since a later line looks up all of its own."""
    return runs[::2]


def _with_most_of(runs: Sequence[int], game: Game) -> list[PlayedLine]:
    """Other players' lines."""
    firsts = Counter(Run.objects.filter(key__in=runs).values_list("line_id", flat=True))
    del firsts[game.id]
    if not firsts:
        return []
    lines = PlayedLine.objects.filter(pk__in=dict(firsts.most_common(_CANDIDATES)))
    return [
        line
        for line in lines.select_related("game__snapshot")
        if line.game.player_id != game.player_id
    ]


def _times_of_steps(game: Game) -> dict[str, float]:
    verified = verified_log(game)
    events = verified.history.events
    # Without the pauses, whoever paused to watch another game would seem to have moved first.
    paused_ms = list(accumulate(event.get(PAUSED_MS, 0) for event in events))
    made = (kept.seq for kept in verified.kept_moves() if kept.move.to != HOME)
    times = (game.instant(events[seq]["at_ms"] + paused_ms[seq]).timestamp() for seq in made)
    return dict(zip(kept_steps(verified), times, strict=True))
