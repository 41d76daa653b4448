"""Days of simulated players on the environment's empty site, through the site's own jobs.

Run it as a module, with a seed, the wins per day and the wins in all. It prints counts as JSON.
"""

# ruff: noqa: E402 (the models need the apps)

import heapq
import json
import random
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count
from statistics import median
from typing import NamedTuple

import django
import time_machine

django.setup()

from django.core.management import call_command
from django.utils import timezone

from games import log, solver
from games.analysis.solver_jobs import find_par
from games.daily.attempts import start_attempt
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.infra.solver_pools import BACKGROUND
from games.jobs.running import do_due_work
from games.players.accounts import create_guest
from games.players.networks import forget_old_networks, note_network
from games.rules import Line, Setup
from games.store.appending import RECORD_RESULT, Append, store
from games.store.models import Game
from leaderboards.fair_play.first_ten import first_ten_of_day
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Case, CheatFlag
from leaderboards.results.changes import RANK_PLAYER
from leaderboards.results.game_results import CHECK_WIN, COMPARE_LINE
from leaderboards.scoring.orders import Order
from tests.benchmarks.fair_play import lines, players

OFFICE = "203.0.113.1"
OFFICE_SIZE = 30


class Person(NamedTuple):
    player: object
    habits: players.Habits
    address: str


class Site:
    def __init__(self, chance, clock, wins_per_day):
        self.chance, self.clock, self.counts = chance, clock, Counter()
        self.addresses = (f"2001:db8:{number:x}::" for number in count())
        self.wins_per_day, self.lengths = wins_per_day, []
        regulars = round(1.2 * wins_per_day)
        self.regulars = [self.account(self.a_returning_kind()) for _ in range(regulars)]
        # Some live in the same home as another, and some work in one office.
        homes = self.regulars[: regulars // 10]
        self.regulars += [self.account(self.a_returning_kind(), one.address) for one in homes]
        self.office = [self.account(self.a_returning_kind(), OFFICE) for _ in range(OFFICE_SIZE)]

    def a_returning_kind(self):
        kinds = {kind: n for kind, n in players.HONEST.items() if kind is not players.newcomer}
        return self.chance.choices(list(kinds), list(kinds.values()))[0]

    def guest(self, kind, address=None):
        address = address or next(self.addresses)
        return Person(create_guest(address), kind(self.chance), address)

    def account(self, kind, address=None):
        (person := self.guest(kind, address)).player.change(is_account=True)
        return person

    def play_a_day(self):
        Day(self).play()
        self.clock.move_to(end_of(today()) + timedelta(minutes=5))
        forget_old_networks()


class Day:
    def __init__(self, site):
        self.site, self.chance = site, site.chance
        self.midnight, self.agenda, self.order = timezone.now(), [], count()
        self.roles, self.moves = {}, {}
        self.par = None
        while not (self.par and self.par.autoplay and solver.solve(self.start).line.autoplay):
            setup = Setup.from_deal(self.chance.randrange(1, 2**31))
            self.start, (self.par, _) = setup.board, find_par(setup)
        Daily.objects.create(date=today(), deal=setup.deal, closes_at=end_of(today()))

    def play(self):
        site, chance = self.site, self.chance
        newcomers = site.wins_per_day // 4
        for person in chance.sample(site.regulars, site.wins_per_day - newcomers):
            self.at(self.any_time(), self.honest, person)
        for _ in range(newcomers):
            self.at(self.any_time(), self.newcomer, None)
        for person in chance.sample(site.office, OFFICE_SIZE // 2):
            self.at(self.lunch_time(), self.honest, person)
        for _ in range(3):
            self.at(self.lunch_time(), self.newcomer, OFFICE)
        for cheat in (self.copy_replay, self.copy_par, self.transcribe, self.rehearse):
            for _ in range(1 + site.wins_per_day // 100):
                self.at(self.any_time(after_h=6), cheat)
        while self.agenda:
            when, _, act, arguments = heapq.heappop(self.agenda)
            site.clock.move_to(when)
            act(*arguments)
        do_due_work()
        self.count()

    def at(self, when, act, *arguments):
        heapq.heappush(self.agenda, (when, next(self.order), act, arguments))

    def any_time(self, after_h=0):
        return self.midnight + timedelta(hours=self.chance.uniform(after_h, 21))

    def lunch_time(self):
        return self.midnight + timedelta(hours=self.chance.uniform(12, 13))

    def honest(self, person):
        moves = lines.honest_line(self.start, person.habits.skill, self.chance)
        self.site.lengths.append(len(moves) / len(self.par.moves))
        self.begin(person, moves, "office" if person.address == OFFICE else "honest")

    def newcomer(self, address):
        """Some only look, or give up."""
        person = self.site.guest(players.newcomer, address)
        if self.chance.random() < 0.7:
            self.honest(person)
            return
        moves = lines.honest_line(self.start, person.habits.skill, self.chance)
        self.begin(person, moves[: self.chance.choice([0, 3, len(moves) // 2])], "loser")

    def copy_replay(self):
        if leaders := first_ten_of_day(today(), Order.TIME):
            self.copy(self.moves[leaders[0].result.game_id])

    def copy_par(self):
        self.copy(self.par.moves)

    def copy(self, moves):
        changed = lines.changed_copy(self.start, moves, self.chance.randint(0, 4), self.chance)
        self.begin(self.site.account(players.copier), changed, "copier")

    def transcribe(self):
        if moves := lines.fc_solve_line(self.start, self.chance.choice(lines.FC_SOLVE_PRESETS)):
            self.begin(self.site.account(players.transcriber), moves, "transcriber")

    def rehearse(self):
        """Most use a private window, and some the same browser, the office or a phone."""
        chance = self.chance
        where = chance.choices(["window", "browser", "office", "phone"], [50, 20, 15, 15])[0]
        guest = self.site.guest(players.regular, OFFICE if where == "office" else None)
        moves = lines.honest_line(self.start, guest.habits.skill, chance)
        rehearsed = moves[: round(len(moves) * chance.choice([1, chance.uniform(0.5, 0.95)]))]
        ends_at = self.begin(guest, rehearsed, "rehearsal")
        from_memory = lines.changed_copy(self.start, moves, chance.randint(3, 10), chance)

        def come_back():
            cheat = self.site.account(players.copier, None if where == "phone" else guest.address)
            for person in (guest, cheat) if where == "browser" else ():
                person.player.browsers.create(browser=guest.player.id)
            self.begin(cheat, from_memory, "rehearser")

        self.at(ends_at + timedelta(minutes=chance.uniform(1, 10)), come_back)

    def begin(self, person, moves, role):
        """All events but the last are stored at once. Returns when that one is due."""
        game, _ = start_attempt(person.player, autoplay=True)
        note_network(person.player.id, person.address)
        steps = [log.start(game.id, game.setup)]
        actions = players.timed_actions(self.start, moves, person.habits, self.chance)
        if not Line(self.start, tuple(moves)).boards()[-1].won:
            actions.append((log.Resign(), 10_000))
        for action, gap_ms in actions:
            steps.append(log.decide(steps[-1], action, steps[-1].at_ms + gap_ms))
        if steps[1:-1]:
            store(Append(game, steps[1:-1]))
        self.roles[game.id], self.moves[game.id] = role, moves
        self.at(ends_at := game.instant(steps[-1].at_ms), self.end, Append(game, steps[-1:]))
        return ends_at

    def end(self, last):
        store(last)
        do_due_work(RECORD_RESULT, RANK_PLAYER, CHECK_WIN, COMPARE_LINE)

    def count(self):
        day, counts = self.midnight.date(), self.site.counts
        held = held_among(self.roles)
        games = Game.objects.filter(attempt__daily=day)
        cases = set(
            Case.objects.filter(game__in=games, urgency__gt=0).values_list("game", flat=True)
        )
        leading = {row.result.game_id for row in first_ten_of_day(day, Order.TIME)} | held
        for game_id, role in self.roles.items():
            counts[role] += 1
            counts[f"{role} held"] += game_id in held
            counts[f"{role} case"] += game_id in cases
            counts[f"{role} leading"] += game_id in leading
            counts[f"{role} leading case"] += game_id in leading and game_id in cases
        for game_id, kind in CheatFlag.objects.filter(game__in=games).values_list("game", "kind"):
            counts[f"{self.roles[game_id]} flag {kind}"] += 1


if __name__ == "__main__":
    seed, wins_per_day, wins = map(int, sys.argv[1:])
    call_command("migrate", verbosity=0)
    BACKGROUND.run = lambda job: job()
    with time_machine.travel(datetime(2027, 1, 1, 0, 5, tzinfo=UTC), tick=False) as traveller:
        site = Site(random.Random(f"{seed} {wins_per_day}"), traveller, wins_per_day)
        while site.counts["honest"] + site.counts["office"] < wins:
            site.play_a_day()
    print(json.dumps({"counts": site.counts, "length": median(site.lengths)}))
