"""Fills the environment's database with a year of rated races. Run as a module.

`races` prints the regular racer's id and an earlier game of theirs. `overdue` adds games that
expire at once, and `strike GAME` rules on a game.
"""

# ruff: noqa: E402 (the models need the apps)

import json
import random
import sys
from datetime import timedelta

import django

django.setup()

from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from games import log, rules
from games.jobs.models import Job
from games.jobs.queue import enqueue
from games.jobs.running import do_due_work
from games.modes import RACE, SOLO
from games.players.models import Player
from games.races.models import Race, Racer
from games.store.appending import Append, store
from games.store.models import Game
from games.store.summaries import replay_and_summarize
from leaderboards.moderation.models import Action
from leaderboards.results.changes import RATE_RACES
from leaderboards.results.game_results import result_of
from leaderboards.results.models import Finish, RaceResult, Result
from tests.support import stored

RACES, PLAYERS, OVERDUE = 10_000, 500, 5000
chance = random.Random(1)


def short_log(game, moves):
    """So many cards go to the cells, and the player resigns."""
    states = [log.start(game.id, game.setup, autoplay=False)]
    for seq in range(moves):
        move = rules.Move(states[-1].position.board.columns[seq][-1], "abcd"[seq])
        states.append(log.decide(states[-1], move, 1000 * (seq + 1), f"c{seq}"))
    return [*states, log.decide(states[-1], log.Resign(), 5000, "end")]


def add_race(number, players):
    starts_at = timezone.now() - timedelta(days=366) + number * timedelta(days=365) / RACES
    race = Race.objects.create(public=True, dealt=True, deal=number + 1, starts_at=starts_at)
    RaceResult.objects.create(race=race, ended_at=starts_at + timedelta(seconds=5))
    for player, moves in zip(players, chance.sample(range(4), len(players)), strict=True):
        times = {"started_at": starts_at, "fixed_deadline": race.closes_at}
        game = Game.objects.create(
            player=player, kind=RACE.key, deal=race.deal, competition=race, **times
        )
        store(Append(game, short_log(game, moves)))
        Racer.objects.create(
            race=race,
            player=player,
            game=game,
            rated=True,
            autoplay=False,
            ready=True,
            seen_at=starts_at,
        )
        verified = replay_and_summarize(game)
        result, summary = result_of(game, verified.history), verified.summary
        result.deal_difficulty = ""
        Result.objects.bulk_create([result])
        figures = {name: getattr(result, name) for name in ("won", "time_ms", "moves", "score")}
        Finish.objects.create(
            result_id=race.id, game=game, played=moves > 0, progress=summary.progress, **figures
        )


def races():
    """The regular is in every tenth race, from the first on."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        regular, *others = (stored.guest() for _ in range(PLAYERS))
        for number in range(RACES):
            rivals = chance.sample(others, 2)
            add_race(number, [rivals[0], rivals[1] if number % 10 else regular])
        Job.objects.all().delete()
    enqueue(RATE_RACES, "")
    do_due_work()
    print(json.dumps({"game": regular.games.earliest("started_at").id}))


@transaction.atomic
def overdue():
    players, now = list(Player.objects.all()), timezone.now()
    times = {"started_at": now, "fixed_deadline": now + timedelta(seconds=5)}
    games = Game.objects.bulk_create(
        Game(player=chance.choice(players), kind=SOLO.key, deal=1, **times) for _ in range(OVERDUE)
    )
    store(*(Append(game, [log.start(game.id, 1)]) for game in games))


def strike(game_id):
    stored.rulings.rule(Action.STRIKE, Game.objects.get(id=game_id), stored.moderator(), "A solver")


if __name__ == "__main__":
    {"races": races, "overdue": overdue, "strike": strike}[sys.argv[1]](*sys.argv[2:])
