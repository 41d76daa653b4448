"""Fills the environment's database with made-up rows. Run it as a module, with what to add."""

# ruff: noqa: E402 (the models need the apps)

import json
import os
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
from django.utils import timezone

from config.backups.tables import load
from games import log
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.jobs.queue import enqueue
from games.jobs.running import do_due_work
from games.log.events import canonical_json
from games.players.models import Player
from games.store.models import Game
from leaderboards.boards import specs
from leaderboards.boards.sync_entries import SUMMARIZE_DAY
from leaderboards.scoring.orders import Order
from tests.support.leaderboards import daily_leaderboard

chance = random.Random(1)
NOW = timezone.now()
STAMP = connection.ops.adapt_datetimefield_value(NOW)


def new_id():
    return f"{chance.getrandbits(64):016x}"


def fill(table, varying, rows, **same):
    load(table, [*varying.split(), *same], ((*row, *same.values()) for row in rows))


def add_players(count):
    ids = [new_id() for _ in range(count)]
    never = dict.fromkeys(["is_superuser", "is_staff", "suspended", "erased"], False)
    same = {"password": "!", "email": "", "is_active": True, "date_joined": STAMP, **never}
    same |= {"is_bot": False}
    fill("players_player", "id username name_key", ((key, key, key) for key in ids), **same)
    return ids


def add_games(players, kind, deal):
    games = [(new_id(), player) for player in players]
    fill("store_game", "id player_id", games, kind=kind, deal=deal, started_at=STAMP)
    figures = {"seq": 80, "at_ms": 1, "moves": 80, "cards_home": 52, "score": 1}
    fill("store_snapshot", "game_id", ([game] for game, _ in games), status="won", **figures)
    return games


@transaction.atomic
def add_day(day, players):
    """Everyone wins, so that the leaderboards by time and by score are as long as they can be."""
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
    same |= {"hinted": False, "finished_at": STAMP, "recorded_at": STAMP}
    same |= {"deal_difficulty": daily.difficulty}
    rows = (islice(vars(result).values(), 5) for result in results)
    fill("results_result", "game_id player_id time_ms moves score", rows, **same)
    for order in (Order.TIME, Order.SCORE):
        rows = ((order.key(r), r.player_id, r.game_id, order.value_of(r)) for r in results)
        same = {
            "leaderboard": specs.daily(day, order).key,
            "scope": "daily",
            "account": False,
            "games": 1,
        }
        fill("standings_entry", "key player_id result_id value", rows, **same)


def sessions_at(ranks):
    """The sessions of the players at these ranks of today's leaderboard."""
    players = list(
        daily_leaderboard(today(), Order.TIME).entries().values_list("player", flat=True)
    )
    sessions = []
    for rank in ranks:
        (browser := Client()).force_login(Player.objects.get(pk=players[rank - 1]))
        sessions.append(browser.cookies["sessionid"].value)
    return sessions


def print_day(**sessions):
    print(json.dumps({"deal": Daily.objects.get(date=today()).deal, **sessions}))


def crowded_day():
    """100,000 winners, whose monthly points are left for the server to compute."""
    players = add_players(100_000)
    for back in range(int(os.environ.get("BENCH_DAYS", "1"))):
        add_day(today() - timedelta(days=back), players)
    enqueue(SUMMARIZE_DAY, str(today()))
    # Each of them is on a page of their own.
    middle, last = (range(rank, rank - 21 * 60, -60) for rank in (50_000, 100_000))
    print_day(middle=sessions_at(middle), last=sessions_at(last))


def viewers():
    """1,000 winners, with a session each."""
    add_day(today(), add_players(1000))
    enqueue(SUMMARIZE_DAY, str(today()))
    do_due_work(SUMMARIZE_DAY)
    print_day(sessions=sessions_at(chance.sample(range(1, 1001), 1000)))


@transaction.atomic
def events():
    """A million, in games of a hundred."""
    games = add_games(add_players(10_000), "practice", 1)
    body = canonical_json(log.start("any", 1).event | {"id": "c100", "card": "6S", "auto": []})
    rows = ((game, seq) for game, _ in games for seq in range(100))
    fill("store_event", "game_id seq", rows, body=body)


def print_bytes_per_game():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT pg_database_size(current_database())")
        else:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        print(cursor.fetchone()[0] // Game.objects.count())


def settle_down():
    """What PostgreSQL does by itself within minutes."""
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    commands = {"crowded-day": crowded_day, "viewers": viewers, "events": events}
    commands |= {"bytes-per-game": print_bytes_per_game, "vacuum": lambda: None}
    commands[sys.argv[1]]()
    settle_down()
