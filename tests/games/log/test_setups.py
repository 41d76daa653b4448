"""Games of other variants, and games that start from a position."""

import json

import pytest

from games import log, notation
from games.log.commands import read_command
from games.log.history import kept_line, progress_over_time
from games.rules import Malformed, Move, Setup
from tests.support.boards import board
from tests.support.cases import BOARDS, DEAL, WIN, states
from tests.support.variants import SEAHAVEN, VARIANT_GAMES, case_id

MIDWAY = Setup.from_position(BOARDS[40])


def exported(steps):
    return json.loads(json.dumps(log.export(steps[-1], [step.event for step in steps])))


@pytest.mark.parametrize("case", VARIANT_GAMES, ids=case_id)
def test_a_worked_game_is_played_verified_and_written_down(case):
    variant = case["variant"]
    setup = Setup.from_deal(case["deal"], variant)
    steps = [state := log.start("game", setup, autoplay=case["autoplay"])]
    for step in case["steps"]:
        action = log.Undo() if "undo" in step else Move(step["card"], step["to"], variant)
        if "refused" in step:
            with pytest.raises(log.Refusal) as refused:
                log.decide(state, action, 100_000)
            assert refused.value.code == step["refused"]
        else:
            steps.append(state := log.decide(state, action, 100_000))
            assert state.event.get("auto") == step.get("auto")
        for figure in ("moves", "cards_home", "best_home"):
            assert getattr(state, figure) == step[figure]
    assert (state.status, state.score, state.setup) == ("won", case["score_at_100_s"], setup)

    line = kept_line(state, [step.event for step in steps])
    for deal in (case["deal"], None):
        text = notation.write_solution(line, deal)
        assert text.split()[1] == variant.key
        assert notation.read_line(text, variant) == line

    assert log.verify(exported(steps)) == state


def test_a_classic_setup_starts_the_same_log_as_its_number():
    assert log.start("game", Setup.from_deal(DEAL)) == log.start("game", DEAL)
    assert log.start("game", DEAL).setup == Setup.from_deal(DEAL)


def test_a_game_from_a_position_verifies():
    steps = states(WIN[40:], log.start("game", MIDWAY))
    assert (steps[0].event["board"], "deal" in steps[0].event) == (BOARDS[40].as_json(), False)
    verified = log.verify(exported(steps))
    assert (verified.status, verified.deal, verified.setup) == ("won", None, MIDWAY)


def test_the_cards_that_are_home_at_the_start_count_from_the_start():
    steps = states([WIN[40], log.Undo(), WIN[40], log.Restart()], log.start("game", MIDWAY))
    home = BOARDS[40].cards_home
    assert [step.best_home for step in steps[::2]] == [home] * 3 != [0] * 3
    assert progress_over_time("game", [steps[0].event]) == [(0, home)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"cells": ["KS", None, None, None]}, "each of the 52 cards once"),
        ({"columns": ["KS"]}, "must be a list"),
        ({"columns": [[[]]]}, "is not a card"),
        ({"home": {"C": True}}, "must be a whole number"),
        ({"more": 1}, '"board" should be'),
    ],
)
def test_a_forged_starting_board_is_found(change, reason):
    started = log.start("game", MIDWAY).event
    forged = started | {"board": started["board"] | change}
    with pytest.raises(log.BadEvent, match=reason):
        log.project("game", [forged | {"hash": log.event_hash("game", forged)}])


def test_a_won_position_starts_no_game():
    with pytest.raises(Malformed, match="already home"):
        log.start("game", Setup.from_position(board(*[""] * 8, home="KC KD KH KS")))


def test_a_command_may_name_the_places_of_its_variant():
    frame = {"type": "move", "id": "m1", "seq": 1, "card": "KS", "to": "10"}
    assert read_command(frame, SEAHAVEN).action.to == "10"
    with pytest.raises(Malformed, match="is not a place"):
        read_command(frame)


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (log.Undo(), "no_undo"),
        (log.Restart(), "no_undo"),
        (Move("QS", "a"), "no_undo"),
        (log.Hint(), "no_hints"),
    ],
)
def test_a_strict_game_refuses_help_and_a_log_that_has_some_does_not_verify(action, code):
    setup = Setup.from_position(board("KS", "KH", *[""] * 6, home="KC KD QH QS"))
    lenient, strict = (
        states([Move("KH", "b")], log.start("game", setup, autoplay=False, strict=strict))
        for strict in (False, True)
    )
    assert ("strict" in lenient[0].event, log.verify(exported(strict)).strict) == (False, True)
    with pytest.raises(log.Refusal) as refused:
        log.decide(strict[-1], action, 5000)
    assert refused.value.code == code

    [forged] = exported([log.decide(lenient[-1], action, 5000)])["events"]
    forged["hash"] = log.event_hash(strict[-1].hash, forged)
    with pytest.raises(log.BadEvent, match=f"event 2: The rules refuse it as {code}"):
        log.apply(strict[-1], forged)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"variant": "freecell"}, "unknown field, 'variant'"),
        ({"variant": "8x4"}, "unknown field, 'variant'"),
        ({"variant": "14x4"}, "'14x4' is not a variant"),
        ({"variant": "Seahaven"}, "variant"),
        ({"variant": 8}, '"variant" must be a string'),
        ({"strict": False}, "unknown field, 'strict'"),
        ({"strict": 1}, '"strict" must be true or false'),
    ],
)
def test_a_game_has_only_one_way_to_write_its_start(change, reason):
    forged = log.start("game", DEAL).event | change
    with pytest.raises(log.BadEvent, match=reason):
        log.project("game", [forged | {"hash": log.event_hash("game", forged)}])
