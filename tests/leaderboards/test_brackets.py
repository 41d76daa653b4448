from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboards.scoring import brackets


def play_out(players, winner_of):
    """Each match's round and its two seeds, by its number."""
    rounds = brackets.round_count(players)
    sides = {number: list(pair) for number, pair in enumerate(brackets.first_round(players), 1)}
    played = {}
    for round_number in range(1, rounds + 1):
        for number in brackets.matches_in(round_number, rounds):
            played[number] = round_number, sides.pop(number)
            if place := brackets.next_place(number, rounds):
                later = sides.setdefault(place.match, [None, None])
                assert later[place.side] is None
                later[place.side] = winner_of(list(filter(None, played[number][1])))
    assert sides == {}
    return played


def test_the_bracket_of_eight_is_the_standard_one():
    assert brackets.first_round(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert brackets.first_round(5) == [(1, None), (4, 5), (2, None), (3, None)]


@pytest.mark.parametrize("players", range(2, 65))
def test_the_top_seeds_get_the_byes_and_meet_last(players):
    rounds, first = brackets.round_count(players), brackets.first_round(players)
    assert sorted(seed for pair in first for seed in pair if seed) == list(range(1, players + 1))
    byes = sorted(top for top, low in first if low is None)
    assert byes == list(range(1, 2**rounds - players + 1))
    for round_number, (one, other) in play_out(players, min).values():
        left = 2 ** (rounds - round_number + 1)
        assert other is None or one + other == left + 1


@given(st.integers(2, 64), st.randoms())
def test_all_but_one_lose_once_and_ranks_leave_no_gap(players, random):
    played = play_out(players, random.choice)
    assert list(played) == list(range(1, len(played) + 1))
    assert sum(all(pair) for _, pair in played.values()) == players - 1
    rounds = brackets.round_count(players)
    lost_in = [round_number for round_number, pair in played.values() if all(pair)]
    for round_number in set(lost_in):
        better = 1 + sum(other > round_number for other in lost_in)
        assert brackets.rank_of_loser(round_number, rounds) == better + 1


@given(st.lists(st.sampled_from([0, 1, None]), max_size=8), st.sampled_from([1, 3, 5]))
def test_a_match_is_decided_as_soon_as_no_other_winner_is_possible(deals, best_of):
    def leader(played):
        lead = played.count(0) - played.count(1)
        return None if lead == 0 else int(lead < 0)

    def certain(played):
        rests = product([0, 1, None], repeat=max(0, best_of - len(played)))
        leaders = {leader([*played, *rest]) for rest in rests}
        return leaders.pop() if len(leaders) == 1 else None

    score = brackets.score(deals, best_of)
    counted = deals[: score.deals]
    assert (score.winner, score.wins) == (certain(counted), (counted.count(0), counted.count(1)))
    assert all(certain(deals[:fewer]) is None for fewer in range(score.deals))
    assert score.winner is not None or counted == deals
    assert (brackets.deals_left(score, best_of) == 0) == (score.winner is not None)


games = st.none() | st.builds(
    SimpleNamespace,
    won=st.booleans(),
    time_ms=st.integers(1, 3),
    moves=st.integers(1, 2),
    score=st.integers(0, 2),
    played=st.just(True),
)


@given(games, games)
def test_a_deal_goes_to_the_better_game_on_either_side(one, other):
    def merit(game):
        if game is None:
            return (0,)
        return (2, -game.time_ms, -game.moves) if game.won else (1, game.score)

    expected = None if merit(one) == merit(other) else int(merit(other) > merit(one))
    assert brackets.deal_winner([one, other]) == expected
