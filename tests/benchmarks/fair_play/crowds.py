"""A crowded day on the environment's empty site. Run it as a module, with what to do and a size."""

# ruff: noqa: E402 (the models need the apps)

import json
import random
import sys
import time
from datetime import timedelta
from statistics import median
from types import SimpleNamespace

import django

django.setup()

from django.core.management import call_command
from django.db import connection, transaction

from games import log
from games.daily.attempts import start_attempt
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.infra.solver_pools import BACKGROUND
from games.jobs.running import do_due_work, take_turn_at
from games.log.events import event_json
from games.players.accounts import create_guest
from games.rules import Line, Setup
from games.store.appending import RECORD_RESULT, Append, store
from leaderboards.boards import specs
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN
from leaderboards.scoring.copied_lines import runs_of, steps_of
from leaderboards.scoring.orders import Order
from tests.benchmarks import filling
from tests.benchmarks.fair_play import lines, players
from tests.benchmarks.filling import STAMP, fill

DISTINCT_LINES = 300
TIMED_WINS = 60
chance = random.Random(2)


def played(game_id, setup, moves, habits):
    steps = [log.start(game_id, setup)]
    for action, gap_ms in players.timed_actions(setup.board, moves, habits, chance):
        steps.append(log.decide(steps[-1], action, steps[-1].at_ms + gap_ms))
    return steps


def honest_lines(setup, count):
    return [lines.honest_line(setup.board, chance.uniform(0, 0.8), chance) for _ in range(count)]


@transaction.atomic
def add_lines(daily):
    """Each is the start of one honest line and the end of another, so few are the same."""
    setup, games = daily.setup, daily.attempts.values_list("game_id", flat=True)
    whole = [
        steps_of(Line(setup.board, tuple(moves)).boards(), moves)
        for moves in honest_lines(setup, DISTINCT_LINES)
    ]
    rows, runs = [], {}
    for number, game_id in enumerate(games):
        (one, other), cut = chance.sample(whole, 2), chance.randrange(10, 30)
        rows.append((game_id, number, " ".join(steps := one[:cut] + other[cut:])))
        for key in runs_of(setup.key, steps)[::2]:
            runs.setdefault(key, game_id)
    fill("fair_play_playedline", "game_id number steps", rows, deal_key=setup.key, expires_at=STAMP)
    fill("fair_play_run", "key line_id", runs.items())


def check_cost(size):
    """The median CPU time of checking a new win. Everyone has played from one address."""
    BACKGROUND.run = lambda job: job()
    filling.add_day(today(), crowd := filling.add_players(size))
    add_lines(daily := Daily.objects.get())
    network = create_guest("203.0.113.1").networks.get().network
    fill(
        "players_playernetwork",
        "player_id",
        ([one] for one in crowd),
        network=network,
        seen_at=STAMP,
    )
    times = []
    for moves in honest_lines(daily.setup, TIMED_WINS):
        game, _ = start_attempt(create_guest("203.0.113.1"), autoplay=True)
        store(Append(game, played(game.id, daily.setup, moves, players.regular(chance))[1:]))
        do_due_work(RECORD_RESULT, RANK_PLAYER)
        began = time.process_time()
        take_turn_at(CHECK_WIN)
        times.append(time.process_time() - began)
        assert game.line.closest_share is not None
    return {"ms": 1000 * median(times)}


@transaction.atomic
def closed_day(size):
    """A past day whose wins have real logs."""
    day, setup = today() - timedelta(days=2), Setup.from_deal(617)
    Daily.objects.create(date=day, deal=setup.deal, closes_at=end_of(day), difficulty="easy")
    games = filling.add_games(filling.add_players(size), "daily", setup.deal)
    fill("daily_attempt", "game_id player_id", games, daily_id=str(day))
    choices, results = honest_lines(setup, 50), []
    for game_id, player_id in games:
        *_, last = steps = played(
            game_id, setup, chance.choice(choices), players.speed_player(chance)
        )
        fill(
            "store_event",
            "seq body",
            ((one.seq, event_json(one.event)) for one in steps),
            game_id=game_id,
        )
        figures = {
            "time_ms": last.at_ms,
            "moves": last.moves,
            "score": last.score,
            "hash": last.hash,
        }
        finished_at = filling.NOW + timedelta(milliseconds=last.at_ms)
        results.append(
            SimpleNamespace(
                game_id=game_id, player_id=player_id, **figures, finished_at=finished_at
            )
        )
    stamp = connection.ops.adapt_datetimefield_value
    rows = ((*list(vars(one).values())[:-1], stamp(one.finished_at)) for one in results)
    same = {"kind": "daily", "deal": setup.deal, "day": str(day), "status": "won", "hinted": False}
    fill(
        "results_result",
        " ".join(vars(results[0])),
        rows,
        **same,
        recorded_at=STAMP,
        deal_difficulty="easy",
    )
    rows = ((Order.TIME.key(one), one.player_id, one.game_id, one.time_ms) for one in results)
    same = {"leaderboard": specs.daily(day, Order.TIME).key, "scope": "daily", "games": 1}
    fill("standings_entry", "key player_id result_id value", rows, **same, account=False)
    return {"day": str(day)}


if __name__ == "__main__":
    call_command("migrate", verbosity=0)
    print(json.dumps({"check": check_cost, "day": closed_day}[sys.argv[1]](int(sys.argv[2]))))
