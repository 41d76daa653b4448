"""Where a game's time went."""

from games import log
from games.log.history import ProgressPoint, kept_moves
from games.log.timing import Span, Split, Think, splits_of, timing_of
from tests.support.cases import DEAL, WIN


def timing(*timed_actions, outages=()):
    """Each action comes with the second at which it is done."""
    states = [log.start("game", DEAL)]
    for at_s, action in timed_actions:
        states.append(log.decide(states[-1], action, at_s * 1000))
    events = [state.event for state in states]
    return timing_of(events, [kept.seq for kept in kept_moves(states[-1], events)], outages)


def test_the_three_longest_thinks_include_the_one_before_the_first_move():
    found = timing(*zip([33, 34, 44, 46, 51], WIN, strict=False))
    assert found.thinks == [
        Think(0, 0, 0, 33000),
        Think(2, 2, 34000, 10000),
        Think(4, 4, 46000, 5000),
    ]
    assert (found.undone, found.undone_ms, found.outage_ms) == (0, 0, 0)


def test_a_detour_lasts_from_its_first_move_to_the_undo_that_ends_it():
    there_and_back = [(3, WIN[1]), (5, WIN[2]), (9, log.Undo()), (10, log.Undo())]
    found = timing((1, WIN[0]), *there_and_back, (30, WIN[1]), (31, WIN[2]), (33, log.Undo()))
    assert (found.undone, found.undone_ms) == (3, 7000 + 2000)
    assert found.thinks[:2] == [Think(5, 1, 10000, 20000), Think(3, 3, 5000, 4000)]


def test_a_restart_loses_all_the_time_since_the_first_move():
    found = timing((2, WIN[0]), (4, WIN[1]), (9, log.Restart()), (20, WIN[0]))
    assert (found.undone, found.undone_ms, found.thinks[0]) == (2, 7000, Think(3, 0, 9000, 11000))


def test_a_hint_splits_no_think_and_the_wait_for_a_deadline_is_none():
    found = timing((5, log.Hint()), (8, WIN[0]), (9999, log.Expire()))
    assert found.thinks == [Think(0, 0, 0, 8000)]
    assert timing((9999, log.Expire())).thinks == []


def test_outages_are_left_out_and_those_that_overlap_count_once():
    outages = [Span(20000, 58000), Span(5000, 30000), Span(63000, 99000)]
    found = timing((4, WIN[0]), (60, log.Undo()), (65, WIN[0]), outages=outages)
    assert [think.spent_ms for think in found.thinks] == [4000, 3000, 3000]
    assert (found.undone_ms, found.outage_ms) == (3000, 53000 + 2000)


def test_a_split_is_when_so_many_cards_were_first_home():
    def progress(*points):
        return [ProgressPoint(*point) for point in points]

    undone = progress((0, 0), (10, 14), (20, 12), (30, 27))
    splits = splits_of(undone, progress((0, 0), (25, 52)))
    assert splits == [Split(13, 10, 25), Split(26, 30, 25), Split(39, None, 25)]
    assert [split.behind_ms for split in splits] == [-15, 5, None]
    assert splits_of(progress((0, 30), (7, 52))) == [Split(39, 7, None)]
