"""Fills the environment's database with made-up rows: `results` or `events`. Run as a module."""

# ruff: noqa: E402 (the models need the apps)

import json
import random
import sys
from datetime import timedelta
from itertools import islice
from types import SimpleNamespace

import django

django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from config.backups.tables import load
from games import log
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.log.events import canonical_json
from leaderboards.boards import specs
from leaderboards.boards.day_summaries import summarize_stale_days
from leaderboards.boards.models import DaySummary
from leaderboards.scoring.orders import Order
from tests.support.leaderboards import daily_leaderboard

PLAYERS, DAYS, FEW = 100_000, 10, 200
chance = random.Random(1)
NOW = timezone.now()
STAMP = connection.ops.adapt_datetimefield_value(NOW)


def new_id():
    return f"{chance.getrandbits(64):016x}"


def fill(table, varying, rows, **same):
    load(table, [*varying.split(), *same], ((*row, *same.values()) for row in rows))


def add_players(count):
    ids = [new_id() for _ in range(count)]
    never = dict.fromkeys(["is_superuser", "is_staff", "suspended", "erased", "has_news"], False)
    same = {"password": "!", "email": "", "is_active": True, "date_joined": STAMP, **never}
    fill("players_player", "id username name_key", ((key, key, key) for key in ids), **same)
    return ids


def add_games(players, kind, deal):
    games = [(new_id(), player) for player in players]
    fill("store_game", "id player_id", games, kind=kind, deal=deal, started_at=STAMP)
    figures = {"seq": 80, "at_ms": 1, "moves": 80, "cards_home": 52, "score": 1, "deadline": STAMP}
    fill("store_snapshot", "game_id", ([game] for game, _ in games), status="won", **figures)
    return games


@transaction.atomic
def add_day(day, players):
    """Everyone wins, so that both of the day's leaderboards are as long as they can be."""
    daily = Daily.objects.create(
        date=day, deal=day.toordinal(), closes_at=end_of(day), difficulty="easy"
    )
    games = add_games(players, "daily", daily.deal)
    fill("daily_attempt", "game_id player_id", games, daily_id=str(day))
    results = [
        SimpleNamespace(
            game_id=game,
            player_id=player,
            time_ms=round(chance.lognormvariate(12, 0.5)),
            moves=chance.randrange(40, 140),
            score=chance.randrange(1640, 2000),
            finished_at=NOW,
        )
        for game, player in games
    ]
    same = {"kind": "daily", "deal": daily.deal, "day": str(day), "status": "won", "hash": "0" * 64}
    same |= {"hinted": False, "too_quick": False, "finished_at": STAMP, "settled_at": STAMP}
    rows = (islice(vars(result).values(), 5) for result in results)
    fill("results_result", "game_id player_id time_ms moves score", rows, **same)
    for order, figure in [(Order.TIME, "time_ms"), (Order.SCORE, "score")]:
        rows = ((order.key(r), r.player_id, r.game_id, getattr(r, figure)) for r in results)
        same = {
            "board": specs.daily(day, order).key,
            "scope": "daily",
            "account": False,
            "games": 1,
        }
        fill("standings_entry", "key player_id result_id figure", rows, **same)


def looking_from(day, share):
    """The session of the player at that share of the leaderboard, and their page's queries."""
    board, browser = daily_leaderboard(day, Order.TIME), Client(headers={"Host": "localhost"})
    [standing] = board.page(1, int(share * (board.total() - 1)))
    browser.force_login(standing.result.player)
    with CaptureQueriesContext(connection) as queries:
        assert 'id="me"' in browser.get(f"/daily/{day}?find_me=1").text
    return {"session": browser.cookies["sessionid"].value, "queries": len(queries)}


def tally(day):
    DaySummary.objects.create(day=day)
    summarize_stale_days()


def results():
    players, days = (
        add_players(PLAYERS),
        [today() - timedelta(days=back) for back in range(DAYS + 1)],
    )
    add_day(small_day := days.pop(), players[:FEW])
    tally(small_day)
    few = looking_from(small_day, 1)
    for day in reversed(days):
        add_day(day, players)
    settle_down()
    tally(today())
    settle_down()
    viewers = [looking_from(today(), share) for share in (0.5, 1)]
    print(json.dumps({"day": str(today()), "few": few["queries"], "viewers": viewers}))


@transaction.atomic
def events():
    """A million, in games of a hundred."""
    games = add_games(add_players(10_000), "practice", 1)
    body = canonical_json(log.start("any", 1).event | {"id": "c100", "card": "6S", "auto": []})
    rows = ((game, seq) for game, _ in games for seq in range(100))
    fill("store_event", "game_id seq", rows, body=body)


def settle_down():
    """What PostgreSQL does by itself within minutes."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    {"results": results, "events": events}[sys.argv[1]]()
    settle_down()
