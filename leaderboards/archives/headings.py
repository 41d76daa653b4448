"""What an archive's first line says of a daily or a tournament: its rules, standings and games."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import BooleanField, Case, ExpressionWrapper, F, Q, QuerySet, Value, When

from games.competitions.models import StopCause
from games.daily.models import Daily
from games.log import Status
from games.outages.heartbeat import confirmed_now
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.seals import sealed_among
from games.store.models import Snapshot
from games.tournaments.models import Tournament
from leaderboards.boards import specs
from leaderboards.boards.reading import leaderboard
from leaderboards.moderation.effects import (
    is_damaged,
    is_held,
    is_struck,
    is_unranked,
    voiding_of,
)
from leaderboards.scoring import archives
from leaderboards.scoring.archives import Heading, Row, Score
from leaderboards.scoring.orders import Order
from leaderboards.scoring.tournaments import ARENA
from leaderboards.tournaments.models import Standing
from leaderboards.tournaments.reading import Standings, awaits_results


class ArchivedGame(NamedTuple):
    """The fields from `hash` on are its result's, and None if it has none."""

    id: str
    player_id: str
    started_at: datetime
    number: int
    why_left_out: str
    hash: str
    status: str
    time_ms: int
    moves: int
    score: int
    finished_at: datetime
    is_damaged: bool

    @property
    def has_log(self) -> bool:
        return self.hash is not None and not self.is_damaged

    def as_score(self) -> Score:
        won = self.status == Status.WON
        return Score(self.id, won, self.time_ms, self.moves, self.score, self.finished_at)


class Contents(NamedTuple):
    heading: Heading
    """Not yet signed."""
    games: list[ArchivedGame]


def of_daily(day: date, order: Order, viewer: Player | None, *, bots: bool) -> Contents:
    """Raises `Refusal`."""
    if (daily := Daily.objects.filter(date=day).first()) is None:
        raise Refusal("not_found", gettext_noop("There was no daily on %(day)s"), day=day)
    games = Snapshot.objects.filter(game__attempt__daily=daily)
    unrecorded = games.filter(game__result=None, game__quarantine=None)
    if confirmed_now() < daily.deadline or unrecorded.exists():
        raise _not_ended()
    _require_unsealed([daily.deal], viewer)
    reasons = _reasons_in_any_archive() | {
        "person" if bots else "bot": ~Q(game__player__is_bot=bots)
    }
    if voiding_of(day):
        reasons["voided"] = Q(pk__isnull=False)
    if not settings.FREECELL_RANK_GUESTS:
        reasons["guest"] = Q(game__player__is_account=False)
    entries = leaderboard(specs.daily(day, order).for_bots(bots)).entries()
    standings = [
        archives.daily_row(place, *row)
        for place, row in enumerate(entries.values_list("player_id", "result_id", "value"), 1)
    ]
    rules = {"by": order.value, "deals": [daily.setup.key], "strict": False, "bots": bots}
    return _contents(archives.DAILY, str(day), rules, standings, _read(games, Value(1), reasons))


def of_tournament(tournament: Tournament, viewer: Player | None) -> Contents:
    """Raises `Refusal`."""
    if confirmed_now() < tournament.closes_at or awaits_results(tournament):
        raise _not_ended()
    disqualified = tournament.removals.values("player")
    reasons = {
        "disqualified": Q(game__player__in=disqualified),
        "left_club": Q(game__tournament_game__entrant__removed=True),
        "unranked": is_unranked(),
        **_reasons_in_any_archive(),
        "cancelled": Q(game__stopped__cause=StopCause.CANCELLED),
    }
    snapshots = Snapshot.objects.filter(game__competition=tournament)
    games = _read(snapshots, F("game__tournament_game__number"), reasons)
    # An arena has drawn a deal or two that nobody got to.
    played = tournament.deals.filter(number__lte=max((one.number for one in games), default=0))
    deals = list(played.order_by("number"))
    _require_unsealed([one.deal for one in deals], viewer)
    stored = Standing.objects.filter(entrant__tournament=tournament)
    fields = "entrant__player_id", "wins", "time_ms", "moves", "points"
    totals = {player_id: rest for player_id, *rest in stored.values_list(*fields)}
    standings = [
        archives.tournament_row(one.rank, one.player_id, *totals.get(one.player_id, (0, 0, 0, 0)))
        for one in Standings(tournament).ranks
    ]
    rules = {
        "by": tournament.rank_by or ARENA,
        "deals": [one.setup.key for one in deals],
        "strict": tournament.strict,
    }
    return _contents(archives.TOURNAMENT, tournament.id, rules, standings, games)


def _reasons_in_any_archive() -> dict[str, Q]:
    """Of several reasons, the first is given."""
    return {
        "no_result": Q(game__result=None),
        "damaged": is_damaged(),
        "unranked": is_unranked(),
        "struck": is_struck(),
        "held": is_held(),
    }


def _read(games: QuerySet[Snapshot], number: Any, reasons: dict[str, Q]) -> list[ArchivedGame]:
    why = Case(*(When(test, then=Value(why)) for why, test in reasons.items()), default=Value(""))
    of_result = (f"game__result__{name}" for name in ArchivedGame._fields[5:-1])
    of_game = "pk", "game__player_id", "game__started_at"
    damaged = ExpressionWrapper(is_damaged(), BooleanField())
    rows = games.values_list(*of_game, number, why, *of_result, damaged)
    return [ArchivedGame(*row) for row in rows.order_by("game__started_at", "pk")]


def _contents(
    kind: str, name: str, rules: dict[str, Any], standings: list[Row], games: list[ArchivedGame]
) -> Contents:
    heading = {
        "archive": kind,
        "format": archives.FORMAT,
        "id": name,
        "made_at": confirmed_now().isoformat(timespec="seconds"),
        "rules": rules,
        "standings": standings,
        "left_out": [
            {"game": one.id, "player": one.player_id, "why": one.why_left_out}
            for one in games
            if one.why_left_out
        ],
        "games": [
            {
                "game": one.id,
                "player": one.player_id,
                "number": one.number,
                "started_at": one.started_at.isoformat(),
                "hash": one.hash if one.has_log else None,
            }
            for one in games
        ],
    }
    scores = {one.id: one.as_score() for one in games if one.has_log}
    # Standings follow a ruling only after a moment. The site must not sign what it cannot prove.
    if archives.first_difference(standings, archives.rank(heading, scores)):
        raise Refusal(
            "unavailable",
            gettext_noop("These standings are being brought up to date — try again in a moment"),
        )
    return Contents(heading, games)


def _require_unsealed(deals: Collection[int], viewer: Player | None) -> None:
    """Another event may have drawn the same number."""
    if sealed_among(deals, viewer):
        raise _not_ended()


def _not_ended() -> Refusal:
    return Refusal(
        "not_ended",
        gettext_noop("The archive is ready once its deals are open, and all of its games verified"),
    )
