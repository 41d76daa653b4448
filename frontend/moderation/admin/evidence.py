"""The evidence about a game or a player, shown on the pages of cases and results."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, cast

from django.contrib import messages
from django.db.models import Count, F, Q
from django.http import HttpRequest
from django.utils import translation

from frontend.admin.actions import MAX_SELECTED, RulingForm
from frontend.moderation.wording import explain_flag
from frontend.pages import charts
from games.access import Access, seen_by
from games.daily.attempts import give_up_attempt
from games.daily.seal import daily_under_seal
from games.jobs.running import take_turn_at
from games.log import BadEvent, Event, Status
from games.players.models import Player
from games.refusal import Refusal
from games.store.models import Game
from games.store.reading import replay
from leaderboards.moderation.auditing import audit
from leaderboards.moderation.cases import appeals_in, related_cases, reports_in
from leaderboards.moderation.effects import held_among, ruling_against, why_not_counted
from leaderboards.moderation.models import Case
from leaderboards.moderation.rulings import available_actions
from leaderboards.results.changes import RANK_PLAYER

_RECENT_RESULTS = 10
_MAX_REPORTS = 100
_MAX_PLOTTED_EVENTS = 400


def evidence(request: HttpRequest, player: Player, game: Game | None) -> dict[str, Any]:
    moderator = cast(Player, request.user)
    rulings = player.rulings.select_related("moderator", "reversal", "flag")
    results = player.results.annotate(not_counted=why_not_counted())
    reports = reports_in(player.id, game.id if game else None)
    reports = reports.select_related("reporter", "target_type").prefetch_related("target")
    context = {
        "player": player,
        "game": game,
        "is_own": player == moderator,
        "may_rule": moderator.has_perm("moderation.add_ruling") and player != moderator,
        "offered": available_actions(game or player),
        "ruling_form": RulingForm(),
        "appeals": appeals_in(player.id, game.id if game else None).select_related("ruling"),
        "reports": reports.order_by(F("answer").desc(nulls_first=True), "id")[:_MAX_REPORTS],
        "rulings": rulings.order_by("-made_at", "-id")[:50],
        "totals": player.results.aggregate(
            games=Count("pk"), wins=Count("pk", filter=Q(status=Status.WON))
        ),
        "other_cases": player.cases.exclude(game=game).count(),
        "recent": results.order_by("-finished_at")[:_RECENT_RESULTS],
    }
    return context | _game_evidence(game, moderator) if game else context


def give_up_attempt_and_view(request: HttpRequest, game: Game) -> None:
    """A moderator is a player too, so seeing today's cards uses up their own attempt."""
    if (daily := daily_under_seal(game.setup)) is not None:
        try:
            give_up_attempt(cast(Player, request.user), daily)
        except Refusal as refusal:
            messages.error(request, refusal.worded(translation))


def verify_again(request: HttpRequest, game: Game) -> None:
    problem = audit(game)
    take_turn_at(RANK_PLAYER)
    if problem is None:
        messages.success(
            request, "Verified again: the log is valid, and the stored results match it."
        )
    elif _access(game, cast(Player, request.user)).cards:
        messages.error(request, f"{problem.worded(translation)}.")
    else:
        messages.error(request, "It does not verify, and is not ranked.")


def _access(game: Game, moderator: Player) -> Access:
    """A moderator needs the result of a blind game in order to rule on it, but not its cards."""
    try:
        return seen_by(moderator, game).access(ended=game.snapshot.ended)
    except Refusal:
        return Access(cards=False, log=False)


def _game_evidence(game: Game, moderator: Player) -> dict[str, Any]:
    allowed = _access(game, moderator)
    context: dict[str, Any] = {
        "access": allowed,
        "under_seal": daily_under_seal(game.setup),
        "held": bool(held_among([game.id])),
        "against": ruling_against(game),
        "flags": [
            (flag, explain_flag(flag, may_see_cards=allowed.cards))
            for flag in game.cheat_flags.order_by("id")
        ],
        "related": _related(game, moderator),
    }
    try:
        history = replay(game)
    except BadEvent as error:
        return context | {"log_error": error}
    return context | {"history": history, "chart": _time_per_move(history.events)}


def _related(game: Game, moderator: Player) -> list[Case]:
    """As many as can be ruled on along with this one."""
    cases = related_cases(game).exclude(player=moderator).select_related("player", "game__snapshot")
    return list(cases.order_by("game__started_at")[: MAX_SELECTED - 1])


def _time_per_move(events: Sequence[Event]) -> charts.Chart | None:
    """Long pauses are clipped, or they would flatten all the other bars."""
    steps = [(after, after["at_ms"] - before["at_ms"]) for before, after in pairwise(events)]
    if not (steps := steps[:_MAX_PLOTTED_EVENTS]):
        return None
    ceiling = max(1, 2 * sorted(gap for _, gap in steps)[len(steps) * 9 // 10])
    heights = [min(gap, ceiling) for _, gap in steps]
    titles = [f"Event {event['seq']}, {event['type']}: {gap} ms" for event, gap in steps]
    top, last = f"{max(heights):,} ms", f"event {len(steps)}"
    return charts.Chart(charts.bars(heights, titles), top=top, first="event 1", last=last)
