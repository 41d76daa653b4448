import random
from functools import partial

import pytest

from games import log
from games.jobs.running import do_due_work
from games.players.accounts import create_guest
from games.rules import Line, find_variant
from leaderboards.fair_play.lines import forget_old_lines
from leaderboards.fair_play.models import PlayedLine, Run
from leaderboards.moderation.cases import related_cases
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Action, Case
from leaderboards.scoring.copied_lines import compare, steps_of
from tests.benchmarks.fair_play.lines import changed_copy
from tests.support.cases import WIN
from tests.support.challenges import inbox_of
from tests.support.fair_play import (
    SOLVERS,
    START,
    attempt,
    check,
    checked_daily,
    flags_on,
    own_line,
    play_timed,
    steady,
    thoughtful,
)
from tests.support.leaderboards import audit, winners
from tests.support.stored import bot, guest, practice, rule
from tests.support.tournaments import new_set, next_game, ranks

HOUR = 3600


@pytest.fixture(autouse=True)
def _in_the_morning_with_holds(db, settings, time_machine):
    settings.FREECELL_REVIEW_PACE = 8
    time_machine.move_to("2027-02-01T09:00Z")


@pytest.fixture
def ann(db):
    """She plays from another address than everyone else."""
    return create_guest("192.0.2.1", "Ann")


def is_held(game):
    return bool(held_among([game.id]))


@pytest.mark.parametrize("changes", [0, 2, 4])
def test_a_copy_of_the_leaders_replay_is_held_and_the_leader_is_not(ann, bob, later, changes):
    leader = checked_daily(ann, line := own_line(1))
    later(HOUR)
    copy = checked_daily(bob, changed_copy(START, line, changes, random.Random(changes)), steady)
    assert (flags_on(leader), flags_on(copy), is_held(copy)) == (set(), {"copied_line"}, True)
    assert copy.cheat_flags.get().other_game_id == leader.id
    assert winners() == [leader]
    bob.refresh_from_db()
    assert inbox_of(bob) == ["A win of yours is held for review."]


@pytest.mark.parametrize("noise", [[], [SOLVERS.moves[0], log.Undo()] * 9], ids=["bare", "undos"])
def test_a_copy_of_the_solvers_line_is_held(ann, noise):
    game = checked_daily(ann, [*noise, *SOLVERS.moves], steady)
    assert (is_held(game), game.cheat_flags.get().other_game_id) == (True, None)


def test_cells_and_auto_play_hide_nothing():
    def steps(line):
        return steps_of(line.boards(), line.moves)

    swap = dict(zip("abcd", "dcba", strict=True))
    swapped = tuple(type(one)(one.card, swap.get(one.to, one.to)) for one in SOLVERS.moves)
    assert steps(SOLVERS) == steps(SOLVERS.written_out()) == steps(Line(START, swapped))


def test_someone_who_searched_long_for_the_solvers_line_gets_a_case_but_stays_ranked(ann):
    game = checked_daily(ann, SOLVERS.moves, thoughtful)
    assert (flags_on(game), winners(), Case.objects.get().game) == ({"copied_line"}, [game], game)


def test_no_pausing_excuses_the_same_detours(ann, bob, later):
    checked_daily(ann, WIN)
    later(HOUR)
    assert is_held(checked_daily(bob, WIN, thoughtful))


def test_a_shared_detour_counts_for_more_than_a_shared_good_move():
    one = [f"s{number}" for number in range(30)]
    other = [*one[:20], *(f"t{number}" for number in range(10))]
    match = partial(compare, one, other, crowd=0, variant=START.variant)
    assert match(good_steps=one[20:]).share > match(good_steps=one).share


def test_a_crowd_or_a_game_with_few_choices_makes_a_match_less_telling():
    one = [f"s{number}" for number in range(30)]
    match = partial(compare, one, one[:24], one)
    assert match(crowd=5, variant=START.variant).is_beyond_chance(0)
    assert not match(crowd=100_000, variant=START.variant).is_beyond_chance(0)
    in_suit = compare(one, one, one, crowd=0, variant=find_variant("bakers"))
    assert (in_suit.is_suspect, in_suit.is_beyond_chance(0)) == (True, False)


def test_players_who_find_their_own_way_get_no_flag(later):
    for seed in range(12):
        assert flags_on(checked_daily(guest(), own_line(seed))) == set()
        later(600)
    assert len(winners()) == 9
    assert not Case.objects.filter(urgency__gt=0).exists()


def test_eighteen_copies_are_related_and_only_the_first_game_stays(later, mod):
    games = []
    for _ in range(18):
        games.append(checked_daily(guest(), WIN, steady))
        later(300)
    first, second, *others = games
    assert winners() == [first]
    assert {case.game for case in related_cases(second)} == set(others)
    assert {case.game for case in related_cases(first)} == {second, *others}
    rule(Action.STRIKE, others[0], mod)
    assert len(related_cases(second)) == 15
    assert audit() == []


def test_a_copier_who_overtakes_a_live_game_is_still_the_one_who_is_held(ann, bob):
    leader, copier = attempt(ann), attempt(bob)
    gaps = steady(len(WIN))
    play_timed(copier, WIN, [gaps[0] + 3000, *gaps[1:]])
    check()
    assert flags_on(copier) == set()
    play_timed(leader, WIN, [*gaps[:-1], 60_000])
    check()
    assert (is_held(copier), flags_on(leader), winners()) == (True, set(), [leader])


@pytest.mark.parametrize("source", ["a bot's win", "a resigned game", "a winner's practice"])
def test_the_source_need_not_be_a_ranked_win(ann, bob, later, source):
    if source == "a bot's win":
        checked_daily(bot(), WIN)
    elif source == "a resigned game":
        checked_daily(ann, [*WIN[:-2], log.Resign()])
    else:
        checked_daily(ann, own_line(1))
        play_timed(practice(ann), WIN, steady(len(WIN)))
        check()
    later(3 * HOUR)
    assert is_held(checked_daily(bob, WIN, steady))


def test_a_copy_in_a_tournament_leaves_its_standings(ann, bob, later):
    cup = new_set(ann)
    for player, gap_ms in [(ann, 2000), (bob, 1000)]:
        play_timed(next_game(cup, player), WIN, steady(len(WIN), gap_ms))
        check()
        later(300)
    assert ranks(cup) == [(1, "Ann"), (2, "Bob")]
    assert is_held(bob.games.get())


def test_with_no_pace_limit_a_copy_opens_a_case_but_is_not_held(ann, settings):
    settings.FREECELL_REVIEW_PACE = 0
    game = checked_daily(ann, SOLVERS.moves, steady)
    assert (winners(), Case.objects.get(urgency__gt=0).game) == ([game], game)


def test_a_win_that_was_cleared_before_its_check_stays_ranked(ann, mod):
    game = play_timed(attempt(ann), SOLVERS.moves, [10] * len(SOLVERS.moves))
    do_due_work()
    rule(Action.CLEAR, game, mod)
    check()
    assert (flags_on(game), winners()) == ({"pace", "copied_line"}, [game])
    assert not Case.objects.filter(urgency__gt=0).exists()


def test_lines_are_forgotten_after_some_days_but_for_what_a_win_was_most_like(ann, bob, later):
    won = checked_daily(ann, own_line(1))
    checked_daily(bob, [*WIN[:-2], log.Resign()])
    later(2 * 24 * HOUR)
    forget_old_lines()
    assert (PlayedLine.objects.count(), Run.objects.exists()) == (2, True)
    later(2 * 24 * HOUR)
    forget_old_lines()
    [kept] = PlayedLine.objects.all()
    assert (kept.game, kept.steps, Run.objects.exists()) == (won, "", False)
    assert 0 < kept.closest_share < 0.5


def test_the_same_short_line_is_suspect_but_not_beyond_chance():
    short = [f"s{number}" for number in range(20)]
    match = compare(short, short, short, crowd=0, variant=START.variant)
    assert (match.is_suspect, match.is_beyond_chance(0)) == (True, False)
