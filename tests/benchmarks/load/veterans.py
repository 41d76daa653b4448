"""Fills the environment's database with a newcomer and a veteran. Run as a module.

It prints each one's session and token. With `logs`, every game gets a real log, which takes longer.
"""

# ruff: noqa: E402 (the models need the apps)

import json
import random
import sys
from datetime import timedelta

import django

from games.modes import Scope

django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client

from games import log, solver
from games.daily.days import end_of, today
from games.infra.bulk import Rows, insert
from games.log.events import event_json
from games.modes import DAILY, PRACTICE, SOLO
from games.players.accounts import create_guest
from games.players.tokens import issue_token
from games.store.models import Event, Game, Snapshot
from leaderboards.results.models import Result
from tests.benchmarks.load.playing import script

GAMES = {"Newcomer": 50, "Veteran": 5000}
# Of every ten games.
_MODES = [DAILY, *[SOLO] * 7, PRACTICE, PRACTICE]
_GAMES_PER_DAY = len(_MODES)
_EVENTS_PER_GAME = 100

chance = random.Random(1)


def add_games(player, count):
    """Ten a day up to yesterday, of which four in five are won. Their deals have been measured."""
    games, snapshots, results = [], [], []
    for number in range(count):
        mode, day = _MODES[number % len(_MODES)], today() - timedelta(2 + number // _GAMES_PER_DAY)
        started_at = end_of(day) - timedelta(hours=1 + number % _GAMES_PER_DAY)
        known = {"player": player, "kind": mode.key, "deal": 1 + number}
        games.append(game := Game(**known, started_at=started_at))
        if Scope.DAILY in mode.leaderboards:
            game.fixed_deadline = end_of(day)
        time_ms, moves = round(chance.lognormvariate(12, 0.4)), chance.randrange(40, 90)
        end = {"game": game, "status": "won" if chance.random() < 0.8 else "resigned"}
        end |= {"moves": moves, "score": 1800}
        progress = {"seq": moves, "at_ms": time_ms, "cards_home": 52}
        snapshots.append(Snapshot(**end, **progress))
        results.append(
            Result(
                **known,
                **end,
                day=day if Scope.DAILY in mode.leaderboards else None,
                hinted=False,
                time_ms=time_ms,
                finished_at=game.instant(time_ms),
                deal_difficulty=list(solver.Difficulty)[number % 4].value,
                par=chance.randrange(25, 45),
            )
        )
    for rows in (games, snapshots, results):
        type(rows[0]).objects.bulk_create(rows)


def add_logs(player):
    """Each game becomes the same win of deal 1, with some moves tried and undone."""
    player.games.update(deal=1)
    actions = script(1, _EVENTS_PER_GAME)
    for game_id in player.games.values_list("id", flat=True):
        states = [log.start(game_id, 1)]
        for seq, action in enumerate(actions, 1):
            states.append(log.decide(states[-1], action, 1000 * seq, f"c{seq}"))
        events = [(game_id, state.seq, event_json(state.event)) for state in states]
        insert(Rows(Event, ("game", "seq", "body"), events))


def credentials(player):
    (browser := Client()).force_login(player)
    return {"session": browser.cookies["sessionid"].value, "token": issue_token(player)}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        players = {name: create_guest("127.0.0.1", name) for name in GAMES}
        for name, player in players.items():
            add_games(player, GAMES[name])
        if sys.argv[1:] == ["logs"]:
            add_logs(players["Veteran"])
    if connection.vendor == "postgresql":
        # PostgreSQL does this by itself within minutes.
        connection.cursor().execute("VACUUM ANALYZE")
    print(json.dumps({name: credentials(player) for name, player in players.items()}))
