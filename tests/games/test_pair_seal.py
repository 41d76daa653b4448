"""Positions that are close to a ranked deal are sealed with it."""

from dataclasses import replace
from datetime import timedelta

import pytest

from games import log
from games.access import seen_by
from games.daily.attempts import start_attempt
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.refusal import Refusal
from games.rules import Setup, all_variants, deal, find_variant
from games.rules.resemblance import shared_pairs
from games.seals import require_unsealed, sealed_to
from games.solo.starting import start_practice
from tests.support import races
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.stored import guest, known_daily, play, practice
from tests.support.tournaments import new_set, play_next

MIDGAME = BOARDS[15]


def is_refused(board, viewer):
    try:
        require_unsealed(board, viewer)
    except Refusal as refusal:
        return refusal.code == "sealed"
    return False


def keeping_pairs(count):
    """The deal with every column upside down, except for so many of its pairs."""
    columns = []
    for column in deal(DEAL).columns:
        kept = min(count, len(column) - 1)
        columns.append(column[kept + 1 :][::-1] + column[: kept + 1])
        count -= kept
    return replace(deal(DEAL), columns=tuple(columns))


def test_pairs_are_counted_in_the_layout_of_any_variant():
    for variant in all_variants():
        board = deal(DEAL, variant)
        assert shared_pairs(board, DEAL) == len(board.pairs())
    dealt = set(deal(DEAL).pairs())
    for board in BOARDS[:40]:
        assert shared_pairs(board, DEAL) >= len(dealt & set(board.pairs()))
    assert max(shared_pairs(deal(number), DEAL) for number in range(1, 500)) < 8


@pytest.mark.parametrize(("pairs", "refused"), [(9, False), (10, True)])
def test_ten_pairs_are_sealed_and_nine_are_not(db, pairs, refused):
    known_daily()
    board = keeping_pairs(pairs)
    assert len(set(board.pairs()) & set(deal(DEAL).pairs())) == pairs
    assert is_refused(board, None) == refused


def test_a_daily_is_sealed_in_every_layout_until_it_is_won(ann, bob, time_machine):
    daily = known_daily()
    boards = [MIDGAME, replace(MIDGAME, variant=find_variant("bakers"))]
    boards += [deal(DEAL, find_variant(key)) for key in ("seahaven", "eight-off", "5x7")]
    game = start_attempt(ann, autoplay=True)[0]
    assert all(is_refused(board, viewer) for board in boards for viewer in (None, ann, bob))
    assert not is_refused(deal(1), ann)
    play(game, WIN)
    assert [is_refused(MIDGAME, viewer) for viewer in (None, ann, bob)] == [True, False, True]
    time_machine.move_to(daily.deadline + timedelta(seconds=1))
    assert not is_refused(MIDGAME, bob)


def test_a_solo_deal_is_sealed_only_to_its_player_while_they_play_it(ann, bob):
    seahaven = Setup.from_deal(DEAL, find_variant("seahaven"))
    game = start_game(ann, SOLO, seahaven, autoplay=True)
    assert [is_refused(seahaven.board, each) for each in (None, ann, bob)] == [False, True, False]
    with pytest.raises(Refusal, match="too close to a ranked game"):
        practice(ann, DEAL)
    play(game, [log.Resign()])
    assert not is_refused(seahaven.board, ann)


def test_a_practice_game_seals_nothing(ann):
    practice(ann, DEAL)
    assert not is_refused(MIDGAME, ann)


def test_a_race_is_sealed_to_those_still_racing(ann, bob, time_machine, draws):
    races.running(time_machine, draws, ann, bob)
    play(ann.games.get(), [log.Resign()])
    assert sealed_to(Setup.from_position(MIDGAME), [None, ann.id, bob.id, guest().id]) == {bob.id}


def test_a_tournament_is_sealed_to_all_who_have_not_played_the_deal(ann, bob):
    play_next(new_set(ann, deals=[DEAL]), ann, WIN)
    assert [is_refused(MIDGAME, viewer) for viewer in (None, ann, bob)] == [True, False, True]


def test_a_game_from_a_dailys_position_is_hidden_from_those_who_have_not_played_it(ann, bob):
    known_daily()
    play(start_attempt(ann, autoplay=True)[0], WIN)
    game = start_practice(ann, Setup.from_position(MIDGAME), autoplay=True)
    seen = [seen_by(viewer, game).access(ended=False).cards for viewer in (None, bob, ann)]
    assert seen == [False, False, True]


def test_the_check_makes_three_queries_and_one_for_a_small_position(ann, django_assert_num_queries):
    known_daily()
    new_set(ann, deals=range(1, 20))
    with django_assert_num_queries(3):
        require_unsealed(deal(100), ann)
    with django_assert_num_queries(1):
        require_unsealed(BOARDS[-1], ann)
