"""What a referee needs to judge the wins at the top of a daily or a competition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet

from games.competitions.models import Competition
from games.daily.models import Daily
from games.log import BadEvent, Status
from games.players.models import Player
from games.store.models import Game
from games.store.summaries import verified_log
from leaderboards.fair_play.checks import rhythm_of
from leaderboards.fair_play.first_ten import first_ten_of, first_ten_of_day
from leaderboards.fair_play.models import PlayedLine
from leaderboards.fair_play.own_records import OwnRecord
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Case, CheatFlag, Report
from leaderboards.results.models import Result
from leaderboards.scoring.cheat_detection import Rhythm
from leaderboards.scoring.orders import Order

_MOST_CASES_READ = 500
_MOST_GAMES_SHOWN = 30
# When so many repeat one game, its player may have had the line from the same source.
_MANY_COPIES = 3


class Evidence(NamedTuple):
    """On one game."""

    game: Game
    rank: int | None
    """Its player's, if they are in the first ten."""
    held: bool
    flags: list[tuple[CheatFlag, Game | None]]
    """Each with the other game that it is about."""
    reports: list[Report]
    is_open: bool
    """Whether it has an open case."""
    rhythm: Rhythm | None
    """None if its log is damaged."""
    par: int | None
    usual_ms: int | None
    line: PlayedLine | None
    copies: int
    """How many later games were flagged for copying it."""
    same_line: Sequence[Player] = ()
    """The players whose open cases it stands for, since they played the same line."""


class Podium(NamedTuple):
    to_judge: list[Evidence]
    """First those in the first ten, where they do harm now, and then the most urgent."""
    more_to_judge: int
    first_ten: list[Evidence]


def podium_of_day(day: date, order: Order, viewer: Player) -> Podium:
    ranks = {row.result.game_id: row.rank for row in first_ten_of_day(day, order)}
    par = Daily.objects.filter(date=day).values_list("par", flat=True).first()
    return _podium(Q(game__attempt__daily=day) & ~Q(player=viewer), ranks, par)


def podium_of(competition: Competition, viewer: Player) -> Podium:
    """Of a leader's wins, it shows the one that looks worst."""
    wins = Result.objects.filter(game__competition=competition, status=Status.WON)
    worst_first = wins.annotate(flags=Count("game__cheat_flags")).order_by(
        "-flags", F("game__line__closest_share").desc(nulls_last=True), "time_ms"
    )
    ranks = {
        game_id: leader.rank
        for leader in first_ten_of(competition)
        for game_id in worst_first.filter(player=leader.player_id).values_list("pk", flat=True)[:1]
    }
    return _podium(Q(game__competition=competition) & ~Q(player=viewer), ranks, par=None)


def open_cases() -> QuerySet[Case]:
    """The most urgent first."""
    return Case.objects.filter(urgency__gt=0).order_by("-urgency", "opened_at")


def open_cases_of(days: Iterable[date], competitions: Iterable[Competition]) -> dict[object, int]:
    """How many there are, by day and by competition's id."""
    counts: dict[object, int] = {}
    for path, keys in [("game__attempt__daily", days), ("game__competition", competitions)]:
        cases = Case.objects.filter(urgency__gt=0, **{f"{path}__in": keys})
        counts |= dict(cases.values_list(path).annotate(Count("pk")))
    return counts


def _podium(its_cases: Q, ranks: dict[str, int], par: int | None) -> Podium:
    cases = open_cases().filter(its_cases).select_related("player")
    players = {str(case.game_id): case.player for case in cases[:_MOST_CASES_READ]}
    copied = CheatFlag.objects.filter(game__in=players, kind=CheatFlag.Kind.COPIED_LINE)
    origins = dict(copied.values_list("game_id", "group"))
    copies = Counter(origins.values())
    groups = {one: [one] for one in ranks if one in players or copies[one] >= _MANY_COPIES}
    for game_id in (one for one in players if one not in ranks):
        key = f"copies of {origins[game_id]}" if game_id in origins else game_id
        groups.setdefault(key, []).append(game_id)
    shown = list(groups.values())[:_MOST_GAMES_SHOWN]
    evidence = {
        one.game.id: one for one in _gather([*(ids[0] for ids in shown), *ranks], ranks, par)
    }
    return Podium(
        [
            evidence[first]._replace(same_line=[players[one] for one in others])
            for first, *others in shown
        ],
        cases.count() - sum(one in players for ids in shown for one in ids),
        [evidence[game_id] for game_id in ranks],
    )


def _gather(game_ids: list[str], ranks: dict[str, int], par: int | None) -> Iterable[Evidence]:
    related = "player", "snapshot", "result", "case", "line__closest_game__player"
    games = Game.objects.filter(pk__in=game_ids).select_related(*related)
    held = held_among(game_ids)
    groups = CheatFlag.objects.filter(group__in=game_ids).values_list("group")
    copies = dict(groups.annotate(Count("pk")))
    games = games.prefetch_related("cheat_flags", "reports")
    other_ids = {flag.other_game_id for game in games for flag in game.cheat_flags.all()}
    others = Game.objects.select_related("player").in_bulk(other_ids - {None})
    for game in games:
        result: Result | None = getattr(game, "result", None)
        rhythm = None
        with suppress(BadEvent):
            rhythm = rhythm_of(verified_log(game))
        yield Evidence(
            game,
            ranks.get(game.id),
            game.id in held,
            [(flag, others.get(flag.other_game_id)) for flag in game.cheat_flags.all()],
            list(game.reports.all()),
            hasattr(game, "case") and game.case.urgency > 0,
            rhythm,
            par or (result.par if result else None),
            OwnRecord.before(result).usual_ms if result else None,
            getattr(game, "line", None),
            copies.get(game.id, 0),
        )
