"""Places, ratings and ghosts."""

import pytest
from django.core.management import call_command
from django.db import connection
from openskill.models import PlackettLuce

from games import log
from games.access import seen_by
from games.daily.attempts import start_attempt
from games.jobs.queue import enqueue
from games.jobs.running import do_due_work
from games.races.starting import RECORD_RACE, current_race_state
from games.store import summaries
from leaderboards.boards.ghosts import deal_with_ghosts, ghosts_for
from leaderboards.moderation.models import Action
from leaderboards.moderation.rulings import reverse, rule
from leaderboards.races.standings import race_standings
from leaderboards.ratings import updating
from leaderboards.ratings.models import Rating
from leaderboards.ratings.rating import skills_of
from leaderboards.results.changes import RATE_RACES
from leaderboards.results.models import RaceResult, Result
from leaderboards.results.race_results import finishes_of
from tests.support.api import Api
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.jobs import record_pending_results
from tests.support.races import move_to, public, running
from tests.support.stored import account, at_once, finish, guest, known_daily, play, practice

SOME_HOME = next(count for count, board in enumerate(BOARDS) if board.cards_home)
DETOUR = [WIN[0], log.Undo()]


def places(race_id):
    race_state = current_race_state(race_id)
    found = race_standings(race_state).places
    return [found.get(game.id) for game in race_state.games]


def ratings(*players):
    do_due_work(RECORD_RACE)
    do_due_work(RATE_RACES)
    skills = skills_of([player.id for player in players])
    return [skills.get(player.id) for player in players]


def test_wins_go_by_time_then_the_rest_by_score_and_whoever_never_moved_is_last(
    db, time_machine, draws
):
    race_id, games = running(time_machine, draws, *(guest() for _ in range(6)))
    absent, slow, undid, quick, part_way, gave_up = games
    play(slow, WIN, 2000)
    assert places(race_id) == [None] * 6
    record_pending_results()
    assert places(race_id) == [None, 1, None, None, None, None]
    finish(quick, WIN)
    play(undid, DETOUR)
    play(part_way, WIN[:SOME_HOME])
    finish(gave_up, [log.Resign()])
    assert race_standings(current_race_state(race_id)).provisional
    move_to(time_machine, race_id, 600)
    assert places(race_id) == [5, 2, 4, 1, 3, 5]
    assert not race_standings(current_race_state(race_id)).provisional
    assert not absent.snapshot.seq


def test_a_struck_or_damaged_game_has_no_place(ann, bob, admin_user, time_machine, draws, tamper):
    race_id, games = running(time_machine, draws, ann, bob, guest())
    for pace, game in enumerate(games, 1):
        play(game, WIN, pace)
    tamper(games[1], 1, WIN[0].card, "KS")
    rule(Action.STRIKE, games[0], admin_user, "A solver")
    assert places(race_id) == [None, None, 1]


def test_the_limit_freezes_a_daily_races_places_and_not_its_games(ann, bob, time_machine, draws):
    daily = known_daily()
    race_id, (late, early) = running(time_machine, draws, ann, bob, daily=True, limit_s=60)
    finish(early, [*WIN[:SOME_HOME], log.Resign()])
    finish(late, WIN, 61_000)
    race_state = move_to(time_machine, race_id, 3000)
    assert places(race_id) == [2, 1]
    [cut_off] = [one for one in finishes_of(race_state) if one.game_id == late.id]
    assert cut_off.progress[-1] == [60_000, 0]
    assert (Result.objects.get(game=late).won, late.result.day) == (True, daily.date)


def test_a_move_received_just_before_the_limit_still_counts(ann, bob, time_machine, draws):
    race_id, (_, game) = running(time_machine, draws, ann, bob, limit_s=60)
    move_to(time_machine, race_id, 60.1)
    assert places(race_id) == [None, None]
    play(game, WIN)
    move_to(time_machine, race_id, 62)
    assert places(race_id) == [2, 1]


def test_places_replay_only_the_logs_that_have_no_result_and_each_once(
    db, time_machine, draws, monkeypatch
):
    race_id, (*winners, unfinished) = running(time_machine, draws, *(guest() for _ in range(4)))
    for pace, game in enumerate(winners, 1):
        finish(game, WIN, pace)
    play(unfinished, DETOUR)
    replayed = []
    replay = summaries._replay
    monkeypatch.setattr(
        summaries, "_replay", lambda game, texts: replayed.append(game.id) or replay(game, texts)
    )
    for seconds in (600, 600.5, 602):
        move_to(time_machine, race_id, seconds)
        do_due_work(RECORD_RACE)
        assert places(race_id) == [1, 2, 3, 4]
    assert replayed == [unfinished.id]


def test_paces_can_be_narrowed_to_some_games_and_need_not_read_the_race(
    ann, bob, time_machine, draws, django_assert_num_queries
):
    race_id, (won, resigned) = running(time_machine, draws, ann, bob)
    finish(won, WIN)
    finish(resigned, [*WIN[:SOME_HOME], log.Resign()])
    path = f"/races/{race_id}/paces"
    [pace] = Api().get(f"{path}?games={won.id},non sense").json()
    assert (pace["game"], pace["pace"][-1]) == (won.id, [1000 * len(WIN), 52])
    everyones = Api().get(path).json()
    home = BOARDS[SOME_HOME].cards_home
    assert {one["game"]: one["pace"][-1][1] for one in everyones} == {won.id: 52, resigned.id: home}
    with django_assert_num_queries(3):
        assert sorted(Api().get(path).json(), key=str) == sorted(everyones, key=str)


def test_only_accounts_in_public_races_are_rated_and_an_absentee_comes_last(
    db, time_machine, draws
):
    absent, present, a_guest = account(), account(), guest()
    _, games = running(time_machine, draws, absent, present)
    for game in games:
        finish(game, WIN)
    assert ratings(absent, present) == [None, None]

    race_id, games = public(time_machine, draws, absent, present, a_guest)
    play(games[1], DETOUR)
    finish(games[2], WIN)
    move_to(time_machine, race_id, 602)
    loser, winner, unrated = ratings(absent, present, a_guest)
    model = PlackettLuce()
    [expected], _ = model.rate([[model.rating()], [model.rating()]])
    assert (winner.mu, winner.provisional, unrated) == (expected.mu, True, None)
    assert loser.points < 1500 < winner.points


def test_ratings_follow_the_order_of_the_endings_a_ruling_and_a_rebuild(
    admin_user, time_machine, draws
):
    players = [account(), account()]
    races = []
    for winner in (0, 1, 1):
        race_id, games = public(time_machine, draws, *players)
        finish(games[winner], WIN)
        finish(games[1 - winner], WIN, 2000)
        move_to(time_machine, race_id, 300)
        races.append((race_id, games))
    # The last to end is recorded and rated first.
    finishes_of(current_race_state(races[2][0]))
    do_due_work(RATE_RACES)
    model = PlackettLuce()
    teams = [[model.rating()], [model.rating()]]
    for ranks in ([1, 2], [2, 1], [2, 1]):
        teams = model.rate(teams, ranks=ranks)
    in_order = ratings(*players)
    assert [skill.mu for skill in in_order] == pytest.approx([team[0].mu for team in teams])

    strike = rule(Action.STRIKE, races[0][1][0], admin_user, "A solver")
    assert [skill.races for skill in ratings(*players)] == [2, 2]
    reverse(strike, admin_user, "No, it was not")
    assert ratings(*players) == in_order
    Rating.objects.update(mu=0)
    call_command("rebuild")
    assert skills_of([players[0].id]) == {players[0].id: in_order[0]}


def test_concurrent_processes_record_and_rate_a_race_once(committed_db, time_machine, draws):
    players = [account(), account()]
    _, games = public(time_machine, draws, *players)
    for pace, game in enumerate(games, 1):
        finish(game, WIN, pace)
    at_once(lambda: ratings(*players))
    assert (RaceResult.objects.count(), Rating.objects.count()) == (1, 2)


@pytest.mark.parametrize("many", [2, 20])
def test_ghosts_are_the_leader_the_median_and_ones_own_best(ann, admin_user, monkeypatch, many):
    monkeypatch.setattr("leaderboards.boards.ghosts._MANY_WINS", many)
    assert (ghosts_for(seen_by(ann, practice(ann))), deal_with_ghosts(ann)) == ([], None)
    cheat = finish(practice(guest()), WIN, 1)
    rule(Action.STRIKE, cheat, admin_user, "A solver")
    finish(practice(guest()), [log.Hint(), *WIN], 2)
    wins = [finish(practice(guest()), WIN, ms) for ms in (100, 200, 300, 400)]
    own = finish(practice(ann), WIN, 500)
    ghosts = ghosts_for(seen_by(ann, practice(ann)))
    assert [(ghost.role, ghost.result.game) for ghost in ghosts] == [
        ("leader", wins[0]),
        ("median", wins[2]),
        ("own_best", own),
    ]
    assert ghosts[0].progress[1] == (100 * SOME_HOME, BOARDS[SOME_HOME].cards_home)
    assert deal_with_ghosts(ann).deal == DEAL


def test_a_daily_has_ghosts_but_a_ghost_race_is_never_on_a_sealed_deal(ann, bob):
    known_daily()
    win = finish(start_attempt(ann, autoplay=True)[0], WIN)
    [ghost] = ghosts_for(seen_by(bob, start_attempt(bob, autoplay=True)[0]))
    assert (ghost.role, ghost.result.game) == ("leader", win)
    assert (deal_with_ghosts(bob), ghosts_for(seen_by(bob, practice(ann)))) == (None, [])


def test_a_held_win_makes_the_places_provisional_and_is_rated_once_cleared(
    admin_user, settings, time_machine, draws
):
    settings.FREECELL_REVIEW_PACE = 8
    players = [account(), account(), account()]
    race_id, games = public(time_machine, draws, *players)
    for game, ms_each in zip(games, (10, 1000, 2000), strict=True):
        play(game, WIN, ms_each)
    assert ratings(*players) == [None] * 3
    record_pending_results()
    assert (places(race_id), race_standings(current_race_state(race_id)).provisional) == (
        [1, 2, 3],
        True,
    )
    assert [skill is None for skill in ratings(*players)] == [True, False, False]
    assert games[0] not in [
        ghost.result.game for ghost in ghosts_for(seen_by(None, practice(guest())))
    ]
    rule(Action.CLEAR, games[0], admin_user, "Just quick")
    assert not race_standings(current_race_state(race_id)).provisional
    first, second, third = ratings(*players)
    assert first.mu > second.mu > third.mu
    assert not finish(practice(guest()), WIN, 10).rulings.exists()


def test_rating_in_several_batches_gives_the_same_ratings(db, time_machine, draws, monkeypatch):
    players = [account(), account()]
    for winner in (0, 1, 1, 0, 1):
        race_id, games = public(time_machine, draws, *players)
        finish(games[winner], WIN)
        finish(games[1 - winner], WIN, 2000)
        move_to(time_machine, race_id, 300)
    in_one_batch = ratings(*players)
    monkeypatch.setattr("leaderboards.results.histories._ROWS_PER_TRANSACTION", 2)
    enqueue(RATE_RACES, "")
    Rating.objects.update(mu=0)
    assert ratings(*players) == in_one_batch


def test_every_rating_reads_as_the_old_or_the_new_one_while_a_ruling_is_worked_through(
    admin_user, time_machine, draws, monkeypatch
):
    def all_skills():
        return skills_of([player.id for player in players])

    players, struck = [account() for _ in range(3)], None
    for winner in (0, 1, 2):
        race_id, games = public(time_machine, draws, *players)
        for number, game in enumerate(games):
            finish(game, WIN, 1000 + 500 * ((number - winner) % 3))
        struck = struck or games[0]
        move_to(time_machine, race_id, 300)
    old, seen, replace = all_skills(), [], updating._replace
    monkeypatch.setattr("leaderboards.results.histories._ROWS_PER_TRANSACTION", 1)
    monkeypatch.setattr(
        updating, "_replace", lambda rows: (replace(rows), seen.append(all_skills()))
    )
    rule(Action.STRIKE, struck, admin_user, "A solver")
    do_due_work()
    new = all_skills()
    assert len(seen) == 3
    assert all(each[one.id] in (old[one.id], new[one.id]) for each in seen for one in players)

    writes = []
    with connection.execute_wrapper(
        lambda run, sql, *more: (writes.append(sql), run(sql, *more))[1]
    ):
        call_command("rebuild")
    changing = [sql for sql in writes if sql.split()[0] in ("INSERT", "UPDATE", "DELETE")]
    assert [sql for sql in changing if "jobs_job" not in sql] == []
