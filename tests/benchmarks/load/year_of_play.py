"""Fills the environment's database with a site that has been played on. Run it as a module.

Its arguments are the number of players and of days. There are 17.5 games for each player, a race
for each, and a tournament for every ten. Every log is real, and all that is derived from the logs
is as the site would have it. It prints the ids that the site's routes take, and some sessions.
"""

# ruff: noqa: E402 (the models need the apps)

import gc
import json
import random
import string
import sys
from collections import defaultdict
from datetime import timedelta
from functools import cache
from itertools import accumulate

import django

django.setup()

from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from games import log, notation, rules, solver
from games.challenges import starting
from games.clubs.membership import members_of
from games.clubs.models import Club, ClubRole, Membership
from games.daily.days import end_of, today
from games.daily.models import Attempt, Daily
from games.infra.bulk import Rows, insert
from games.jobs.models import Job
from games.jobs.queue import enqueue
from games.jobs.running import do_due_work
from games.log.events import event_json
from games.log.history import progress_over_time
from games.modes import DAILY, PRACTICE, RACE, SOLO, TOURNAMENT
from games.players.lookalikes import look_key
from games.players.models import Player
from games.races.models import Race, Racer
from games.store.appending import Append, store
from games.store.models import Game, PackedLog, Snapshot
from games.store.packing import pack
from games.store.reading import History
from games.tournaments.models import Entrant, Series, Tournament, TournamentDeal, TournamentGame
from leaderboards.boards.compute_entries import PlayerEntries
from leaderboards.boards.day_summaries import repair_day
from leaderboards.boards.models import Entry
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.models import Action, Case, Report, Ruling
from leaderboards.placings.placing import repair
from leaderboards.results.changes import RATE_RACES
from leaderboards.results.game_results import result_of
from leaderboards.results.models import Finish, RaceResult
from leaderboards.tournaments.updating import compute_standing
from tests.benchmarks.figures import note
from tests.support import stored
from tests.support.knockouts import new_knockout, organiser_of
from tests.support.leagues import new_league
from tests.support.puzzles import stored_puzzle

chance = random.Random(1)
NOW = timezone.now()
ALL_PLAYERS, DAYS = map(int, sys.argv[1:])
# For each player.
DAILIES, SOLOS, PRACTICES, ON_DEAL_ONE = 6, 5, 1.5, 0.5
ENTRANTS, DEALS_IN_A_SET = 12, 2
DEALS = range(2, 2 + ALL_PLAYERS // 4)
_BASE_36 = string.digits + string.ascii_lowercase

waiting_rows, results_by_player = defaultdict(list), defaultdict(list)


def add(row):
    waiting_rows[type(row)].append(row)
    return row


def write_rows():
    for model, rows in waiting_rows.items():
        if model in (PackedLog, Entry):
            model.objects.bulk_create(rows)
        elif rows:
            insert(Rows.of(rows[0])._replace(values=[Rows.of(row).values[0] for row in rows]))
        rows.clear()


def new_id():
    return f"{chance.getrandbits(64):016x}"


def command_id():
    """As long as a browser's, and about as hard to compress."""
    return "".join(chance.choices(_BASE_36, k=20))


@cache
def win_of(deal):
    answer = solver.solve(rules.deal(deal))
    if not (answer.line and answer.line.autoplay):
        return ()
    add(DealFacts(deal=deal, variant="freecell", verdict="winnable", par=40, par_proved=False))
    return answer.line.moves


def add_game(player, mode, deal, started_at, *, wins=None, along_with=None, **fields):
    """Four in five are won. Returns it with its history."""
    game = Game(id=new_id(), player=player, kind=mode.key, deal=deal, started_at=started_at)
    vars(game).update(fields)
    moves, pace_ms = win_of(deal), chance.randrange(1000, 5000)
    if not (moves and (wins or chance.random() < 0.8)):
        moves = [*moves[: chance.randrange(1, 25)], log.Resign()]
    states = [log.start(game.id, deal)]
    for move in moves:
        at_ms = states[-1].at_ms + chance.randrange(300, pace_ms)
        states.append(log.decide(states[-1], move, at_ms, command_id()))
    add(game)
    if along_with:
        add(along_with(game))
    events, state = history = History([one.event for one in states], states[-1])
    add(pack(game.id, [event_json(event) for event in events], state.hash))
    progress = {
        name: getattr(state, name) for name in ("seq", "at_ms", "moves", "cards_home", "score")
    }
    ended_at, idle_deadline = game.instant(state.at_ms), game.idle_deadline(state)
    times = {"last_event_at": ended_at, "idle_deadline": idle_deadline}
    add(Snapshot(game=game, status=state.status, **progress, **times))
    result = add(result_of(game, history))
    result.recorded_at, result.deal_difficulty, result.par, result.why = ended_at, "medium", 40, ""
    results_by_player[player].append(result)
    if len(waiting_rows[Game]) >= 5000:
        write_rows()
    return game, history


def sometime():
    return NOW - timedelta(hours=3, days=(DAYS - 1) * chance.random())


class Crowd:
    """A few play far more than the rest. The first plays every daily."""

    def __init__(self):
        self.players = [
            add(
                Player(
                    id=new_id(),
                    username=f"Player{number}",
                    name_key=f"player{number}",
                    look_key=look_key(f"Player{number}"),
                    password="!",
                    is_account=number % 2 == 0,
                    date_joined=sometime(),
                )
            )
            for number in range(ALL_PLAYERS)
        ]
        self.regular = self.players[0]
        self._weights = list(accumulate((50 + number) ** -0.7 for number in range(ALL_PLAYERS)))

    def some(self, count):
        chosen = {}
        while len(chosen) < min(count, ALL_PLAYERS // 2):
            chosen |= dict.fromkeys(chance.choices(self.players, cum_weights=self._weights))
        return list(chosen)


def add_dailies(crowd):
    for back in range(DAYS):
        day, deal = today() - timedelta(days=back), 1_000_000 + back
        line = notation.write_solution(rules.Line(rules.deal(deal), win_of(deal)), deal)
        facts = {"par": 40, "par_line": line, "par_proved": False, "difficulty": "medium"}
        daily = add(Daily(date=day, deal=deal, closes_at=end_of(day), **facts))
        for player in {crowd.regular, *crowd.some(ALL_PLAYERS * DAILIES // DAYS)}:
            add_game(
                player,
                DAILY,
                deal,
                end_of(day) - timedelta(hours=23 + chance.random()),
                wins=player is crowd.regular,
                fixed_deadline=daily.deadline,
                along_with=lambda game: Attempt(daily=daily, player=game.player, game=game),  # noqa: B023
            )


def add_games_alone(crowd):
    for mode, each, deals in [
        (SOLO, SOLOS, DEALS),
        (PRACTICE, PRACTICES, DEALS),
        (PRACTICE, ON_DEAL_ONE, [1]),
    ]:
        for _ in range(int(ALL_PLAYERS * each)):
            add_game(*crowd.some(1), mode, chance.choice(deals), sometime())
    return add_game(crowd.regular, PRACTICE, 1, sometime(), wins=True)[0]


def add_clubs(crowd):
    """The first has a tenth of all players, and is the regular's."""
    clubs = []
    for number in range(max(2, ALL_PLAYERS // 100)):
        clubs.append(club := add(Club(id=new_id(), name=f"Club {number}", private=number % 4 == 3)))
        members = crowd.some(20 if number else max(20, ALL_PLAYERS // 10))
        for at, player in enumerate(dict.fromkeys([crowd.players[number], *members])):
            add(
                Membership(club=club, player=player, role=ClubRole.MEMBER if at else ClubRole.OWNER)
            )
    write_rows()
    return clubs


def add_races(crowd, clubs):
    for number in range(ALL_PLAYERS):
        starts_at, deal = sometime(), chance.choice(DEALS)
        club = None if number % 10 else clubs[0]
        race = Race.objects.create(
            id=new_id(), public=not club, club=club, dealt=True, deal=deal, starts_at=starts_at
        )
        ends = []
        for player in crowd.some(2):
            seat = {"player": player, "ready": True, "seen_at": starts_at}
            game, (events, state) = add_game(
                *(player, RACE, deal, starts_at),
                fixed_deadline=race.closes_at,
                competition_id=race.id,
            )
            add(Racer(race=race, game=game, rated=race.public and player.is_account, **seat))
            figures = {"time_ms": state.at_ms, "moves": state.moves, "score": state.score}
            figures |= {"won": state.board.won, "played": state.moves > 0}
            progress = [list(point) for point in progress_over_time(game.id, events)]
            add(Finish(result_id=race.id, game=game, progress=progress, **figures))
            ends.append(game.instant(state.at_ms))
        add(RaceResult(race=race, ended_at=max(ends)))
    return race


def add_tournaments(crowd, clubs):
    """The regular's club has a daily series, and the others share the rest."""
    plan = [{"variant": "freecell", "difficulty": None}] * DEALS_IN_A_SET
    rules_of_all = {"format": "set", "rank_by": "time", "plan": plan}
    series = Series.objects.create(
        **rules_of_all,
        **{"name": "Lunch cup", "organiser": crowd.regular, "club": clubs[0], "stopped": True},
        **{"repeat": "daily", "time_zone": "UTC", "first_day": today(), "local_time": "12:00"},
        length=timedelta(hours=1),
    )
    for number in reversed(range(max(DAYS, ALL_PLAYERS // 10))):
        in_series = number < DAYS
        opens_at = NOW - timedelta(days=number, hours=3) if in_series else sometime()
        tournament = Tournament.objects.create(
            id=new_id(),
            name=f"Cup {number}",
            organiser=crowd.regular if in_series else crowd.some(1)[0],
            club=clubs[0] if in_series else chance.choice([None, chance.choice(clubs)]),
            series=series if in_series else None,
            opens_at=opens_at,
            closes_at=opens_at + timedelta(hours=1),
            **rules_of_all,
        )
        deals = list(enumerate(chance.sample(DEALS, DEALS_IN_A_SET), 1))
        for at, deal in deals:
            add(TournamentDeal(tournament=tournament, number=at, variant="freecell", deal=deal))
        for player in crowd.some(ENTRANTS):
            entrant = Entrant.objects.create(tournament=tournament, player=player)
            for at, deal in deals:
                fields = {"fixed_deadline": tournament.closes_at, "competition_id": tournament.id}
                game, _ = add_game(player, TOURNAMENT, deal, opens_at, **fields)
                add(TournamentGame(game=game, entrant=entrant, number=at))
    return tournament


def add_moderation(crowd, moderator):
    """One win in 200 was reported, and all but the last three of those have been cleared."""
    wins = [one for own in results_by_player.values() for one in own if one.won and one.day]
    for number, win in enumerate(chance.sample(wins, max(5, ALL_PLAYERS // 14))):
        about = {"game": win.game, "player": win.game.player}
        cleared = number >= 3 and Ruling.objects.create(
            action=Action.CLEAR, moderator=moderator, reason="Looks fine", **about
        )
        Case.objects.create(
            urgency=0 if cleared else 1, reasons={} if cleared else {"report": 1}, **about
        )
        reporter = crowd.some(1)[0] if number % 20 else crowd.regular
        Report.objects.create(
            game=win.game, reporter=reporter, reason="Odd", answer=cleared or None
        )


def add_entries():
    for player, results in results_by_player.items():
        order = sorted(results, key=lambda one: (str(one.day or ""), one.finished_at, one.pk))
        (computed := PlayerEntries(player)).add_all(order)
        waiting_rows[Entry] += computed.unexpired()
        if len(waiting_rows[Entry]) > 20_000:
            write_rows()
    write_rows()
    with_days = {p.id for p, own in results_by_player.items() if p.is_account and _has_record(own)}
    for player_id in with_days:
        Player.objects.filter(pk=player_id).update(has_record=True)


def _has_record(results):
    return len({one.finished_at.date() for one in results if one.won and one.mode.ranked}) >= 3


def derive_the_rest():
    for entrant in Entrant.objects.select_related("tournament"):
        compute_standing(entrant).save(force_insert=True)
    note("placings")
    for model in (Race, Tournament):
        for competition_id in model.objects.values_list("pk", flat=True):
            list(repair(competition_id))
    note("months and ratings")
    for day in Daily.objects.values_list("date", flat=True):
        list(repair_day(day))
    Job.objects.all().delete()
    enqueue(RATE_RACES, "")
    do_due_work()


def add_long_game(player, *, ended):
    """5,000 events: a move and its undo, again and again."""
    game = stored.practice(player, 2)
    states = [log.start(game.id, 2)]
    for seq in range(1, 5000):
        action = win_of(2)[0] if seq % 2 else log.Undo()
        states.append(log.decide(states[-1], action, 0, command_id()))
    store(Append(game, [*states[1:], *([log.decide(states[-1], log.Resign(), 0)] * ended)]))
    return game


def session_of(player):
    (browser := Client()).force_login(Player.objects.get(pk=player.pk))
    return browser.cookies["sessionid"].value


def fill():
    crowd = Crowd()
    clubs = add_clubs(crowd)
    add_dailies(crowd)
    game = add_games_alone(crowd)
    other = add_game(*crowd.some(1), PRACTICE, 1, sometime(), wins=True)[0]
    note("races and tournaments")
    race, tournament = add_races(crowd, clubs), add_tournaments(crowd, clubs)
    write_rows()
    admin = Player.objects.create_superuser("Admin")
    add_moderation(crowd, admin)
    note("entries")
    add_entries()
    results_by_player.clear()
    return (
        crowd,
        admin,
        {
            "game_id": game.id,
            "other_id": other.id,
            "race_id": race.id,
            "club_id": clubs[0].id,
            "tournament_id": tournament.id,
            "challenge_id": starting.create(crowd.regular, "10.0.0.1", admin).id,
            "knockout_id": new_knockout(
                clubs[0], [one.player for one in members_of(clubs[0])[:64]]
            ).id,
            "league_id": new_league(organiser_of(clubs[0]), clubs[0], deal=1_000_003).id,
            "number": 1,
            "series_id": tournament.series_id,
            "puzzle_id": stored_puzzle().id,
            "date": str(yesterday := today() - timedelta(days=1)),
            "month": f"{yesterday:%Y-%m}",
            "deal": 1,
            "name": crowd.regular.username,
            "player_id": crowd.regular.id,
            "id": crowd.regular.id,
            "language": "en",
        },
    )


def main():
    call_command("migrate", verbosity=0)
    gc.set_threshold(100_000, 100, 1000)
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA cache_size = -1000000")
    # The logs are stored packed, with no events for them to replace.
    stored.drop_triggers()
    with transaction.atomic():
        crowd, admin, values = fill()
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        derive_the_rest()
    long_games = {
        state: add_long_game(player, ended=state == "ended").id
        for state, player in zip(("ended", "running"), crowd.players[-2:], strict=True)
    }
    do_due_work()
    sessions = {"player": session_of(crowd.regular), "admin": session_of(admin)}
    print(json.dumps({"values": values, "sessions": sessions, "long_games": long_games}))


if __name__ == "__main__":
    main()
