"""Keeping a league's stored tables in line with its rounds."""

from collections.abc import Iterator

import orjson
from django.db.models import F

from games.competitions.changes import PLACE
from games.competitions.models import Competition
from games.infra.background import short_transaction
from games.infra.pubsub import Topic, hub
from games.jobs.handlers import Work
from games.jobs.queue import enqueue, waiting
from games.leagues.changes import UPDATE_TABLE, queue_estimates
from games.leagues.models import League
from games.outages.heartbeat import confirmed_now
from leaderboards.leagues.computing import Improvement, Season, Tables
from leaderboards.leagues.models import LeagueRow, LeagueSummary
from leaderboards.placings.differences import Differences

_FIELDS = "league", "net", "division", "player", "rank", "points", "movement", "cells_json"


def follow_standing(competition: Competition, **_: object) -> None:
    """A blind round changes the table only when it is placed."""
    if _league_of(competition) and not competition.blind:
        enqueue(UPDATE_TABLE, str(competition.part_of_id))


def follow_placings(competition: Competition, **_: object) -> None:
    if league := _league_of(competition):
        with short_transaction():
            enqueue(UPDATE_TABLE, league.id)
            if league.closes_at <= confirmed_now():
                enqueue(PLACE, league.id)
            else:
                # The round may have given them a typical time.
                league.estimates.filter(time_ms=None).delete()
                queue_estimates(league)
    elif competition.kind == "league":
        hub.publish_on_commit(Topic.COMPETITION, competition.id)


def update_table(work: Work) -> None:
    _store(League.objects.get(pk=work.key))


def repair_table(league_id: str) -> Iterator[str]:
    was_waiting = waiting(UPDATE_TABLE).filter(key=league_id).exists()
    if _store(League.objects.get(pk=league_id)) and not was_waiting:
        yield f"The table of league {league_id} was wrong"


def _store(league: League) -> bool:
    """Writes only what differs, and returns whether anything did."""
    season = Season(league)
    rows = [*_as_rows(league, season.gross, net=False)]
    improved = Improvement()
    if league.handicaps:
        rows += _as_rows(league, season.net, net=True)
        improved = season.most_improved
    facts = {
        "held": season.held,
        "most_improved_id": improved.player_id,
        "improved_from_ms": improved.from_ms,
        "improved_to_ms": improved.to_ms,
    }
    summary = LeagueSummary.objects.filter(league=league).first() or LeagueSummary(league=league)
    differences = Differences(LeagueRow.objects.filter(league=league), _FIELDS, rows)
    if not differences and all(getattr(summary, name) == facts[name] for name in facts):
        return False
    with short_transaction():
        LeagueSummary.objects.get_or_create(league=league)
        # A repair and a job may run at once, and only the first of them can write its differences.
        unchanged = LeagueSummary.objects.filter(league=league, version=summary.version)
        if unchanged.update(version=F("version") + 1, **facts):
            differences.write()
            hub.publish_on_commit(Topic.COMPETITION, league.id)
        else:
            enqueue(UPDATE_TABLE, league.id)
    return True


def _as_rows(league: League, tables: Tables, *, net: bool) -> Iterator[tuple[object, ...]]:
    for division, rows in tables.items():
        for *figures, cells in rows:
            yield league.id, net, division, *figures, orjson.dumps(cells, default=tuple).decode()


def _league_of(competition: Competition) -> League | None:
    return whole if isinstance(whole := competition.whole, League) else None
