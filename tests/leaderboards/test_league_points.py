from hypothesis import given
from hypothesis import strategies as st

from leaderboards.scoring import leagues
from leaderboards.scoring.leagues import Timed

PLAYERS = st.sampled_from("abcdefgh")
ROUNDS = st.lists(st.dictionaries(PLAYERS, st.integers(1, 6)), max_size=6).map(
    lambda rounds: dict(enumerate(rounds, 1))
)
COUNTED = st.integers(1, 6)


def totals(rounds, counted, **options):
    return [
        (row.player_id, row.rank, row.points) for row in leagues.table(rounds, counted, **options)
    ]


def test_points_fall_evenly_from_100_to_20_and_ties_share_the_higher():
    assert totals({1: {"a": 1, "b": 2, "c": 2, "d": 4}, 2: {"e": 9}}, 2) == [
        ("a", 1, 100),
        ("e", 1, 100),
        ("b", 3, 73),
        ("c", 3, 73),
        ("d", 5, 20),
    ]


def test_equal_totals_go_to_more_first_places():
    rounds = {1: {"a": 1, "b": 2, "x": 3}, 2: {"y": 1, "b": 2, "a": 3}}
    assert totals(rounds, 2)[:2] == [("a", 1, 120), ("b", 2, 120)]


@given(ROUNDS, COUNTED)
def test_a_total_is_that_of_the_best_rounds_and_the_others_are_marked(rounds, counted):
    for row in leagues.table(rounds, counted):
        kept = [cell.points for cell in row.cells if cell.counted]
        dropped = [cell.points for cell in row.cells if not cell.counted]
        assert [cell.number for cell in row.cells] == [
            n for n in rounds if row.player_id in rounds[n]
        ]
        assert (sum(kept), len(kept)) == (row.points, min(counted, len(row.cells)))
        assert 20 <= max(dropped, default=20) <= min(kept) <= max(kept) <= 100


@given(ROUNDS, COUNTED)
def test_a_rank_counts_those_who_are_ahead(rounds, counted):
    rows = leagues.table(rounds, counted)
    merits = [(row.points, sum(cell.rank == 1 for cell in row.cells)) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert [row.rank for row in rows] == [
        1 + sum(other > one for other in merits) for one in merits
    ]


@given(ROUNDS, COUNTED, PLAYERS)
def test_playing_another_round_never_costs_points(rounds, counted, player):
    before = {row.player_id: row.points for row in leagues.table(rounds, counted)}
    after = leagues.table(rounds | {99: {player: 2, "z": 1}}, counted)
    assert all(row.points >= before.get(row.player_id, 0) for row in after)


@given(ROUNDS, COUNTED, PLAYERS)
def test_a_leaver_changes_nobodys_points(rounds, counted, leaver):
    stayed = {(one, points) for one, _, points in totals(rounds, counted, left=frozenset(leaver))}
    assert stayed == {(one, points) for one, _, points in totals(rounds, counted) if one != leaver}


@given(ROUNDS, COUNTED)
def test_movement_is_the_change_since_the_table_without_the_latest_round(rounds, counted):
    played = {number: results for number, results in rounds.items() if results}
    before = {one: rank for one, rank, _ in totals(dict(list(played.items())[:-1]), counted)}
    for row in leagues.table(rounds, counted):
        was = before.get(row.player_id)
        assert row.movement == (was and was - row.rank)


def test_net_times_are_shares_of_the_handicap_and_a_newcomer_is_like_the_median():
    times = {
        "slow": Timed(1, 270, 300),
        "new": Timed(1, 180, None),
        "middling": Timed(1, 210, 200),
        "fast": Timed(1, 110, 100),
        "more wins": Timed(2, 9000, 100),
    }
    order = [one for one, *_ in totals({1: leagues.net_results(times)}, 1)]
    assert order == ["more wins", "slow", "new", "middling", "fast"]


def test_the_only_handicap_in_a_round_counts():
    times = {"a": Timed(1, 100, None), "b": Timed(1, 120, None), "kim": Timed(1, 200, None, 300)}
    assert [one for one, *_ in totals({1: leagues.net_results(times)}, 1)] == ["kim", "a", "b"]


@given(
    st.dictionaries(PLAYERS, st.tuples(st.integers(1, 2), st.integers(1, 9))),
    st.sampled_from([None, 7]),
)
def test_equal_handicaps_change_nothing(played, handicap):
    net = leagues.net_results({one: Timed(*played[one], handicap) for one in played})
    gross = {one: (-wins, time) for one, (wins, time) in played.items()}
    assert totals({1: net}, 1) == totals({1: gross}, 1)


def test_the_most_improved_has_cut_the_largest_share():
    assert leagues.most_improved({"a": [600, 1, 500], "b": [100, 80], "c": [50]}) == "b"
    assert leagues.most_improved({"a": [100, 120], "c": [50]}) is None


@given(st.dictionaries(PLAYERS, st.none() | st.integers(1, 99)), st.integers(1, 4))
def test_suggested_divisions_are_even_and_in_order(times, count):
    divisions = leagues.suggested_divisions(times, count)
    by_time = [
        divisions[one] for _, one in sorted((times[one], one) for one in times if times[one])
    ]
    sizes = [by_time.count(number) for number in range(1, count + 1)]
    assert (by_time, sum(sizes)) == (sorted(by_time), len(by_time))
    assert max(sizes) - min(sizes) <= 1
    assert divisions.keys() == {one for one in times if times[one]}


def test_the_best_go_up_and_the_last_go_down():
    top, middle = {"a": 1, "b": 2, "c": 2}, {"d": 1, "e": 2, "f": 3, "absent": None}
    moved = leagues.next_divisions([top, middle, {"g": 1, "h": 1, "i": 3}], 1)
    assert moved == dict.fromkeys("abcd", 1) | dict.fromkeys("efgh", 2) | {"i": 3, "absent": 3}
    assert leagues.next_divisions([{"a": 1, "b": 2}, {"c": 1}], 1) == {"a": 1, "b": 2, "c": 1}
    assert leagues.next_divisions([{"a": 1, "b": None}, {"c": 1}], 0) == {"a": 1, "b": 1, "c": 2}
