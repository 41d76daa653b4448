import hashlib
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import log
from games.rules import DECK, Move, deal
from tests.support.boards import board, cards_on, game_at, legal_moves
from tests.support.cases import DEAL, GAMES, WIN, states

DEAL_NUMBERS = st.integers(1, 2**33 - 1)


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["deal"])
def test_worked_games(case):
    state = log.start("game", case["deal"], autoplay=case["autoplay"])
    for step in case["steps"]:
        action = log.Undo() if "undo" in step else Move(step["card"], step["to"])
        if "refused" in step:
            with pytest.raises(log.Refusal) as refused:
                log.decide(state, action, 100_000)
            assert refused.value.code == step["refused"]
        else:
            state = log.decide(state, action, 100_000)
            assert state.event.get("auto") == step.get("auto")
        for figure in ("moves", "cards_home", "best_home"):
            assert getattr(state, figure) == step[figure]
    assert (state.status, state.score) == ("won", case["score_at_100_s"])


def test_events_have_the_published_form_and_hash():
    actions = [Move("6S", "a"), log.Undo(), log.SetAutoplay(False), log.Restart(), log.Resign()]
    events = [state.event for state in states(actions, log.start("abc", 1))]
    facts = [
        {"type": "moved", "card": "6S", "to": "a", "auto": []},
        {"type": "undone", "undoes": 1},
        {"type": "autoplay_set", "on": False},
        {"type": "restarted"},
        {"type": "resigned"},
    ]
    bodies = [{"seq": 0, "at_ms": 0, "type": "started", "deal": 1, "autoplay": True, "rules": 1}]
    bodies += [{"seq": n, "at_ms": n * 1000, "id": f"m{n}"} | f for n, f in enumerate(facts, 1)]
    previous = "abc"
    for event, body in zip(events, bodies, strict=True):
        text = previous + json.dumps(body, sort_keys=True).replace(" ", "")
        previous = hashlib.sha256(text.encode()).hexdigest()
        assert event == body | {"hash": previous}


def test_one_undo_takes_back_a_move_with_its_three_auto_played_cards():
    start = game_at(board("2C AS AC 9D"))
    _, moved, undone = states([Move("9D", "a"), log.Undo()], start)
    assert moved.event["auto"] == ["AC", "AS", "2C"]
    assert (undone.board, undone.moves, undone.best_home) == (start.board, 0, 0)


def test_nothing_fires_at_the_deal_after_an_undo_or_when_autoplay_is_switched_on():
    actions = [Move("9D", "a"), log.SetAutoplay(True), log.Undo(), Move("9D", "b")]
    steps = states(actions, game_at(board("AC", "9D"), autoplay=False))
    assert [step.cards_home for step in steps] == [0, 0, 0, 0, 1]
    assert log.start("game", 2).board.columns[0][-1] == "AS"


def test_undo_names_the_latest_move_that_is_not_undone():
    actions = [WIN[0], WIN[1], log.Undo(), WIN[1], log.Undo(), log.Undo()]
    undone = [step.event.get("undoes") for step in states(actions)]
    assert undone == [None, None, None, 2, None, 4, 1]


def test_restart_undoes_everything_but_the_time():
    state = states([*WIN[:40], log.Restart()])[-1]
    assert (state.board, state.moves, state.score, state.at_ms) == (deal(DEAL), 0, 0, 41_000)
    with pytest.raises(log.Refusal, match="no move to take back"):
        log.decide(state, log.Undo(), 0)


def test_shuffling_a_card_to_and_fro_raises_no_score():
    card = WIN[0].card
    assert WIN[0].to == "a"
    padding = [Move(card, "b"), Move(card, "a")]
    shuffled = states([WIN[0], *padding * 100])
    assert {step.score for step in shuffled[1:]} == {shuffled[1].score}

    def final_score(times):
        return states([WIN[0], *padding * times, *WIN[1:]], ms_each=0)[-1].score

    assert final_score(0) > final_score(1) > final_score(100) == final_score(101) == 1640


def test_a_card_sent_home_again_and_again_scores_once():
    start = game_at(board("AC"), autoplay=False)
    home, back = Move("AC", "h"), Move("AC", "a")
    assert {step.score for step in states([home, *[back, home] * 10], start)[1:]} == {20}
    assert [step.score for step in states([home, log.Undo(), home], start)[1:]] == [20, 0, 20]


@pytest.mark.parametrize("ending", [WIN, [log.Resign()], [log.Expire()]])
@pytest.mark.parametrize(
    "action", [Move("KS", "a"), log.Undo(), log.Restart(), log.SetAutoplay(False), log.Resign()]
)
def test_an_ended_game_takes_nothing_more(ending, action):
    with pytest.raises(log.Refusal) as refused:
        states([*ending, action])
    assert refused.value.code == "game_over"


def test_time_never_decreases():
    assert log.decide(states([WIN[0]])[-1], log.Undo(), -5).at_ms == 1000


def test_a_full_log_can_only_be_ended():
    full = states([WIN[0], *[Move(WIN[0].card, cell) for cell in "ba"] * 4999])[-1]
    assert full.seq + 1 == log.MAX_EVENTS == 10_000
    with pytest.raises(log.Refusal) as refused:
        log.decide(full, log.Undo(), 0)
    assert refused.value.code == "log_full"
    assert log.decide(full, log.Resign(), 0).status == "resigned"


@given(DEAL_NUMBERS, st.booleans(), st.integers(), st.integers(1, 20))
def test_n_moves_and_n_undos_give_the_deal_back(number, autoplay, seed, count):
    chance = random.Random(seed)
    steps = [log.start("game", number, autoplay=autoplay)]
    while len(steps) <= count and (moves := legal_moves(steps[-1].board)):
        steps.append(log.decide(steps[-1], chance.choice(moves), 0))
    back = states([log.Undo()] * (len(steps) - 1), steps[-1])
    assert [step.position for step in back] == [step.position for step in reversed(steps)]
    assert back[-1].board == deal(number)
    assert all(sorted(cards_on(step.board)) == sorted(DECK) for step in steps)


@given(st.integers(0, len(WIN) - 1), st.integers())
def test_the_projection_of_any_game_is_the_state_it_was_played_to(opening, seed):
    chance = random.Random(seed)
    steps = states(WIN[:opening])
    kept = [step.cards_home for step in steps]
    for _ in range(15):
        state = steps[-1]
        if state.ended:
            break
        others = [log.Restart(), log.Hint(), log.SetAutoplay(not state.autoplay)]
        choices = legal_moves(state.board)[:12] + others + [log.Undo()] * 3 * bool(state.moves)
        action = chance.choice(choices)
        steps.append(state := log.decide(state, action, chance.randrange(200_000)))
        match action:
            case Move():
                kept.append(state.cards_home)
            case log.Undo():
                kept.pop()
            case log.Restart():
                del kept[1:]
        assert (state.moves, state.best_home) == (len(kept) - 1, max(kept))
    events = json.loads(json.dumps([step.event for step in steps]))
    assert log.project("game", events) == steps[-1]
