"""The flags that hold no win, and when they open a case."""

import json
from datetime import timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import log
from games.players.accounts import create_guest
from games.players.models import PlayerNetwork
from games.players.networks import forget_old_networks, note_network
from leaderboards.moderation.models import Action, Case
from tests.support.cases import DEAL, WIN
from tests.support.fair_play import (
    attempt,
    check,
    checked_daily,
    flags_on,
    own_line,
    play_timed,
    steady,
    thoughtful,
)
from tests.support.leaderboards import winners
from tests.support.stored import account, guest, made_up_result, rule
from tests.support.tournaments import new_set, next_game

HOME, ELSEWHERE = "127.0.0.1", "192.0.2.7"
transcribing = partial(steady, first_ms=33_000)


@pytest.fixture(autouse=True)
def _in_the_morning_with_holds(db, settings, time_machine):
    settings.FREECELL_REVIEW_PACE = 8
    time_machine.move_to("2027-02-01T09:00Z")


def open_cases():
    return [case.game for case in Case.objects.filter(urgency__gt=0)]


def ten_quicker_and_shorter_wins():
    """Their players each have an address of their own."""
    players = (create_guest(f"198.51.100.{number}") for number in range(10))
    lines = (own_line(seed) for seed in range(10))
    quick = partial(steady, mean_ms=400)
    return [checked_daily(*played, quick) for played in zip(players, lines, strict=True)]


def test_a_long_first_pause_and_then_no_thought_is_flagged_and_stays_ranked(ann):
    game = checked_daily(ann, WIN, transcribing)
    assert (flags_on(game), open_cases(), winners()) == ({"transcribed"}, [game], [game])
    assert game.cheat_flags.get().params["seconds"] == 33


def test_a_quick_first_move_does_not_hide_the_pause(ann):
    game = checked_daily(ann, WIN, lambda count: [900, *transcribing(count - 1)])
    assert flags_on(game) == {"transcribed"}


@pytest.mark.parametrize(
    ("actions", "timing"),
    [
        (WIN, partial(thoughtful, first_ms=90_000)),
        ([WIN[0], log.Undo(), *WIN], transcribing),
        (WIN, partial(steady, mean_ms=400)),
        (WIN, partial(steady, mean_ms=8000, first_ms=30_000)),
    ],
    ids=["a planner who thinks again", "one who undoes", "a speed player", "a slow player"],
)
def test_who_is_not_taken_for_a_transcriber(ann, actions, timing):
    assert flags_on(checked_daily(ann, actions, timing)) == set()


@pytest.mark.parametrize(("wins", "usual_s", "flagged"), [(5, 900, 1), (4, 900, 0), (20, 100, 0)])
def test_a_win_far_ahead_of_the_players_record_is_flagged(ann, wins, usual_s, flagged):
    for back in range(1, wins + 1):
        at = timezone.now() - timedelta(days=back)
        made_up_result(ann, deal=back, finished_at=at, time_ms=1000 * (usual_s + 10 * back))
    assert len(flags_on(checked_daily(ann, WIN, steady)) & {"far_ahead"}) == flagged


def test_one_flag_outside_the_first_ten_is_only_recorded_until_the_win_rises_into_it(ann, mod):
    leaders = ten_quicker_and_shorter_wins()
    game = checked_daily(ann, WIN, transcribing)
    assert (flags_on(game), open_cases()) == ({"transcribed"}, [])
    rule(Action.STRIKE, leaders[0], mod)
    assert open_cases() == [game]


def test_two_flags_open_a_case_anywhere(ann):
    ten_quicker_and_shorter_wins()
    game = checked_daily(ann, WIN, lambda count: [33_000, *[1500] * (count - 1)])
    assert (flags_on(game), open_cases()) == ({"transcribed", "even_timing"}, [game])


def test_a_flag_in_a_tournament_opens_a_case_once_its_player_is_in_the_first_ten(ann, later):
    cup = new_set(ann, deals=[DEAL, DEAL])

    def win(player, actions, timing):
        game = play_timed(next_game(cup, player), actions, timing(len(actions)))
        check()
        return game

    for seed in range(10):
        win(create_guest(f"198.51.100.{seed}"), own_line(seed), partial(steady, mean_ms=400))
    flagged = win(ann, WIN, transcribing)
    assert (flags_on(flagged), open_cases()) == ({"transcribed"}, [])
    later(300)
    win(ann, own_line(20), thoughtful)
    assert open_cases() == [flagged]


def look(address, moves=()):
    return checked_daily(create_guest(address), [*moves, log.Resign()], steady)


@pytest.mark.parametrize(
    ("address", "same_browser", "wait_s", "flagged"),
    [
        (HOME, False, 60, 1),
        (ELSEWHERE, True, 60, 1),
        (ELSEWHERE, False, 60, 0),
        (HOME, True, 8000, 0),
    ],
)
def test_a_throwaway_guests_look_is_found(later, address, same_browser, wait_s, flagged):
    looked, cheat = look(address), account()
    for player in (looked.player, cheat) if same_browser else ():
        player.browsers.create(browser="same")
    later(wait_s)
    found = checked_daily(cheat, WIN).cheat_flags.all()
    assert [flag.other_game_id for flag in found] == [looked.id] * flagged


def test_the_look_is_found_even_if_the_guest_is_still_at_the_table(later):
    attempt(guest())
    later(120)
    assert flags_on(checked_daily(account(), WIN)) == {"earlier_look"}


def test_someone_who_has_been_here_for_days_is_no_throwaway(later):
    housemate = guest()
    later(2 * 86_400)
    note_network(housemate.id, HOME)
    checked_daily(housemate, [log.Resign()])
    later(60)
    assert flags_on(checked_daily(account(), WIN)) == set()


def test_an_office_shares_an_address_unharmed_but_a_rehearsal_there_is_found(later):
    for seed in range(8):
        assert flags_on(checked_daily(guest(), own_line(seed))) == set()
        later(400)
    look(HOME)
    later(60)
    assert flags_on(checked_daily(account(), own_line(9))) == set()
    rehearsal = look(HOME, WIN[:25])
    later(60)
    flag = checked_daily(account(), WIN).cheat_flags.get()
    assert (flag.other_game_id, flag.params["same_moves"]) == (rehearsal.id, True)


def test_an_address_is_kept_as_a_keyed_hash_for_three_days(settings, later):
    create_guest(ELSEWHERE)
    settings.SECRET_KEY = "another site's"
    create_guest(ELSEWHERE)
    hashes = set(PlayerNetwork.objects.values_list("network", flat=True))
    assert len(hashes) == 2
    assert ELSEWHERE not in "".join(hashes)
    for wait_s, left in [(3 * 86_400 - 60, 2), (120, 0)]:
        later(wait_s)
        forget_old_networks()
        assert PlayerNetwork.objects.count() == left


def test_the_command_prints_the_open_cases_most_urgent_first(ann, bob, later, mod):
    flagged = checked_daily(ann, WIN, transcribing)
    later(600)
    held = checked_daily(bob, WIN, steady)

    def printed(*options):
        call_command("cases", *options, stdout=(text := StringIO()))
        return text.getvalue().splitlines()

    assert list(map(json.loads, printed("--json"))) == [
        {
            "game": held.id,
            "player": bob.id,
            "urgency": 220,
            "reasons": ["copied_line", "earlier_look"],
        },
        {"game": flagged.id, "player": ann.id, "urgency": 20, "reasons": ["transcribed"]},
    ]
    rule(Action.STRIKE, held, mod)
    assert printed() == [f"player {ann.id}, game {flagged.id}, urgency 20: transcribed"]
