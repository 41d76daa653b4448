"""A profile's statistics and history, and the routes that list them."""

import re

import pytest
from django.db import connection
from django.db.models import Q
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import log, rules, solver
from games.clubs import membership
from games.daily.attempts import start_attempt
from games.jobs.running import do_due_work
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.races import rooms
from games.rules import Setup
from games.seals import is_sealed, sealed_among
from games.store.quarantine import quarantine
from games.tournaments import entering, organising
from games.tournaments.models import Tournament
from leaderboards.deals.measuring import copy_stored_facts
from leaderboards.deals.models import DealFacts
from leaderboards.moderation.effects import counts_as_played, counts_as_won, why_not_counted
from leaderboards.moderation.models import Action
from leaderboards.placings.reading import placings_of
from leaderboards.profiles.statistics import RANKED, Profile, Selection
from leaderboards.results.models import Result
from leaderboards.tournaments.reading import Standings
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.races import move_to, room_with
from tests.support.stored import (
    daily,
    established,
    finish,
    guest,
    known_daily,
    play,
    practice,
    reverse,
    rule,
    solo,
)
from tests.support.tournaments import new_set, next_game, play_next
from tests.support.variants import worked_win

RESIGN = [log.Resign()]


def page_of(player, viewer=None, query=""):
    client = Client()
    if viewer:
        client.force_login(viewer)
    return client.get(f"/players/{player.username}{query}")


def listed(page):
    return [row.game for row in page.context["games"]]


def section(page, name):
    html = re.search(rf'<(\w+) class="[^"]+" id="{name}".*?</\1>', page.text, re.S)[0]
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


def seahaven_win(player):
    case, moves = worked_win("seahaven")
    setup = Setup.from_deal(case["deal"], case["variant"])
    return finish(start_game(player, SOLO, setup, autoplay=case["autoplay"]), moves)


def test_statistics_are_by_variant_and_difficulty_and_follow_rulings(ann, mod):
    DealFacts.objects.create(
        deal=DEAL, variant="freecell", verdict="winnable", par=30, difficulty="hard"
    )
    fast, _ = solo(ann, WIN, 1000), solo(ann, WIN, 3000)
    solo(ann, RESIGN), seahaven_win(ann), finish(practice(ann), WIN, 10)
    copy_stored_facts()
    moves, classic = len(WIN), Selection(True, "freecell")
    [(level, hard)] = Profile(ann).totals_by_difficulty(classic)
    assert (level, hard.played, hard.won, hard.win_rate) == ("hard", 3, 2, 66)
    assert (hard.average_time_ms, hard.best_time_ms) == (2000 * moves, 1000 * moves)
    assert (hard.average_moves, hard.fewest_moves, hard.average_over_par) == (
        moves,
        moves,
        moves - 30,
    )
    assert Profile(ann).totals(RANKED).played == 4
    assert Profile(ann).totals(Selection(ranked=False)).best_time_ms == 10 * moves

    text = section(page_of(ann), "statistics")
    assert re.search(rf"FreeCell 66% 2 of 3 .* best {moves} \+{moves - 30}.0 hard 66%", text)
    assert re.search(r"Seahaven Towers 100% 1 of 1 .* — not measured", text)

    strike = rule(Action.STRIKE, fast, mod)
    struck = Profile(ann).totals(classic)
    assert (struck.played, struck.won, struck.best_time_ms) == (3, 1, 3000 * moves)
    reverse(strike, mod)
    assert Profile(ann).totals(classic) == hard


def test_each_plot_has_a_title_and_a_legend_and_shows_one_variant(ann):
    DealFacts.objects.create(
        deal=DEAL, variant="freecell", verdict="winnable", par=30, difficulty="hard"
    )
    solo(ann, WIN, 1000), solo(ann, WIN, 3000)
    other = seahaven_win(ann)
    copy_stored_facts()
    page = page_of(ann)
    assert re.fullmatch("Winning times .* A win Average of the last ten", section(page, "times"))
    assert re.fullmatch("Moves against par .* Par of its deal", section(page, "moves"))
    assert section(page, "win-rates").startswith("Win rate by difficulty hard 100%")
    assert page.context["times"].reference == [(0, 100), (100, 50)]
    assert (page.context["moves"].top, page.context["moves"].bottom) == (str(len(WIN)), "30")
    assert len(page.context["best_times"]) == 2
    assert page_of(ann, query="?stats_variant=seahaven").context["best_times"] == [other.result]


def test_a_profile_shows_only_the_figures_that_its_player_has(ann):
    def figures():
        return re.findall("<dt>(.*?)</dt><dd>(.*?)</dd>", page_of(ann).text)

    assert figures() == []
    assert not re.search('id="(statistics|dailies)"', page_of(ann).text)
    daily(ann)
    assert figures() == [("Win rate", "100%"), ("Daily wins in a row", "1")]
    assert 'id="statistics">' in page_of(ann).text
    assert 'id="statistics" open>' in page_of(ann, query="?stats=practice").text


def test_a_profile_has_the_streak_of_each_variant_and_of_strict_play(ann):
    solo(ann)
    assert 'id="streaks"' not in page_of(ann).text
    seahaven_win(ann)
    line = solver.solve(rules.deal(1)).line
    for actions, ms_each in [(line.moves, 1000), (line.moves, 1000), (RESIGN, 999_000)]:
        game = start_game(ann, SOLO, Setup.from_deal(1), autoplay=True, strict=True)
        finish(game, actions, ms_each)
    assert section(page_of(ann), "streaks").endswith("FreeCell · strict 0 2 Seahaven Towers 1 1")
    assert Profile(ann).win_streak == (1, 1)


def test_the_quick_filters_agree_with_the_reason_why_a_game_does_not_count(ann, bob, mod, settings):
    settings.FREECELL_REVIEW_PACE = 8
    held, cleared, struck_while_held = (solo(ann, WIN, 10) for _ in range(3))
    rule(Action.CLEAR, cleared, mod), rule(Action.STRIKE, struck_while_held, mod)
    plain, voided = solo(ann), daily(ann)
    rule(Action.VOID, known_daily(), mod)
    solo(ann, [log.Hint(), *WIN]), solo(bob), quarantine(solo(ann), "Damaged")
    rule(Action.UNRANK, bob, mod)
    wins = Result.objects.values_list("pk", flat=True)
    counted = set(wins.annotate(why=why_not_counted()).filter(why=""))
    assert set(wins.filter(counts_as_won(Q()))) == counted == {plain.id, cleared.id}
    assert set(wins.exclude(counts_as_played(Q()))) == {held.id, voided.id}


def test_a_profile_makes_few_queries_and_reads_its_totals_from_an_index(ann, bob, later):
    cup = new_set(ann, club=club_of(ann))
    play_next(cup, ann)
    later(3600)
    daily(ann), solo(ann), finish(practice(ann, 1), RESIGN)
    for viewer, count in [(None, 20), (bob, 29), (ann, 21)]:
        client = Client()
        if viewer:
            client.force_login(viewer)
        with CaptureQueriesContext(connection) as queries:
            client.get("/players/Ann")
        assert len(queries) == count
        totals = [query["sql"] for query in queries if "GROUP BY" in query["sql"]]
        assert len(totals) == 2
        for sql in totals if connection.vendor == "sqlite" else ():
            plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
            assert "COVERING INDEX player_statistics" in plan
            assert "GROUP BY" not in plan


def test_the_history_is_filtered_and_paged_and_leaves_out_unplayed_practice(ann):
    won, lost, other = solo(ann), solo(ann, RESIGN), seahaven_win(ann)
    begun = play(practice(ann), WIN[:1])
    practice(ann, 5), finish(practice(ann, 6), RESIGN)
    assert listed(page_of(ann)) == [begun, other, lost, won]
    assert Profile(ann).totals(Selection(ranked=False)).played == 0
    for query, games in [
        ("kind=solo&status=won", [other, won]),
        ("variant=8x4&kind=&status=won", [won]),
        ("status=playing", [begun]),
        ("kind=race", []),
    ]:
        assert listed(page_of(ann, query=f"?{query}")) == games
    assert "No game matches" in page_of(ann, query="?kind=race").text
    assert f'href="/games/{begun.id}">Continue' in page_of(ann, ann).text
    assert "Continue" not in page_of(ann).text

    for _ in range(17):
        play(practice(ann), WIN[:1])
    assert "?kind=&amp;page=2#games" in page_of(ann, query="?kind=").text
    last = page_of(ann, query="?page=2")
    assert (listed(last), last.context["older_page"]) == ([won], None)
    assert "no older games" in page_of(ann, query="?page=9999999999").text


@pytest.mark.parametrize("query", ["kind=chess", "variant=3x3", "status=lost"])
def test_a_bad_filter_is_named(ann, query):
    value = query.partition("=")[2]
    page = page_of(ann, query=f"?{query}")
    assert (page.status_code, value in page.text) == (400, True)
    answer = Api().get(f"/players/{ann.id}/games?{query}")
    assert refusal(answer) == (400, "malformed")
    assert value in answer.text or query.partition("=")[0] in answer.text


def test_a_list_shows_a_deal_number_exactly_when_its_game_does(ann, bob):
    start_game(ann, SOLO, Setup.from_deal(7654321), autoplay=True)
    play(practice(ann), WIN[:1]), daily(ann)
    finish(start_game(ann, SOLO, Setup.from_deal(617), autoplay=True), RESIGN)
    daily(finished := established(), RESIGN), start_attempt(bob, autoplay=True)
    hidden, shown = [617, None, None, None], [617, DEAL, DEAL, None]
    for viewer, deals in [(None, hidden), (bob, hidden), (finished, shown), (ann, shown)]:
        games = Api(viewer).get(f"/players/{ann.id}/games").json()["games"]
        assert [game["deal"] for game in games] == deals
        assert [Api(viewer).get(f"/games/{game['id']}").json()["deal"] for game in games] == deals
        html = page_of(ann, viewer).text
        assert list(map(int, re.findall(r">#(\d+)<", html))) == [deal for deal in deals if deal]
        assert (f"/deals/{DEAL}/" in html, "7654321" in html) == (DEAL in deals, False)


def test_many_deals_are_sealed_just_as_each_one_is(ann, bob, time_machine, draws):
    known_daily(), new_set(ann, deals=[5])
    draws(617)
    race_id = room_with(ann, guest())
    rooms.start(race_id, ann)
    move_to(time_machine, race_id, 0)
    deals = {1, 5, DEAL, 617}
    for viewer, expected in [(ann, {5, DEAL, 617}), (bob, {5, DEAL}), (None, {5, DEAL})]:
        one_by_one = {deal for deal in deals if is_sealed(Setup.from_deal(deal), viewer)}
        assert sealed_among(deals, viewer) == one_by_one == expected


def test_the_api_pages_and_filters_all_of_a_players_games(ann):
    games = [solo(ann), seahaven_win(ann), practice(ann)]

    def found(query):
        page = Api().get(f"/players/{ann.id}/games?{query}").json()
        return page["total"], [game["id"] for game in page["games"]]

    assert found("") == (3, [game.id for game in reversed(games)])
    assert found("limit=1&offset=1") == (3, [games[1].id])
    assert found("variant=seahaven") == (1, [games[1].id])
    assert found("kind=practice") == found("status=playing") == (1, [games[2].id])
    assert refusal(Api().get(f"/players/{ann.id}/games?limit=1001")) == (400, "malformed")
    assert refusal(Api().get("/players/nobody/games")) == (404, "not_found")


def test_me_is_the_callers_profile(ann):
    solo(ann)
    me = Api(ann).get("/me").json()
    assert (me["name"], me["won"]) == ("Ann", 1)
    assert me == Api().get(f"/players/{ann.id}").json()
    assert refusal(Api().get("/me")) == (401, "unauthorized")


def record_of(player, viewer):
    """All that the viewer can learn from the player's profile, and from the routes about them."""
    paths = [f"/players/{player.id}{end}" for end in ("", "/games", "/deals")]
    html = re.sub(r'"csrfmiddlewaretoken" value="\w+"', "", page_of(player, viewer).text)
    return [html[html.index("<main") :], *(Api(viewer).get(path).json() for path in paths)]


def test_a_blind_tournament_leaves_no_trace_on_a_profile_or_a_deal_until_it_closes(ann, bob, later):
    DealFacts.objects.create(deal=DEAL, variant="freecell", verdict="unknown")
    cup = new_set(ann, deals=[DEAL, 5], blind=True)
    # His attempt has ended, so the deal is not sealed to him.
    play_next(cup, established(bob), RESIGN)
    before = {viewer: record_of(ann, viewer) for viewer in (bob, None)}
    games = [play_next(cup, ann), next_game(cup, ann)]
    assert {viewer: record_of(ann, viewer) for viewer in before} == before
    assert listed(page_of(ann, ann)) == games[::-1]
    assert Api(ann).get("/me").json()["won"] == 1

    def on_the_deal(viewer):
        deal = Api(viewer).get(f"/deals/{DEAL}").json()
        return deal["played"], deal["won"]

    assert (on_the_deal(bob), on_the_deal(ann)) == ((1, 0), (1, 1))
    later(3600)
    _, profile, history, deals = record_of(ann, bob)
    assert (profile["won"], history["total"], deals["solved"]) == (1, 2, [DEAL])
    assert on_the_deal(None) == (2, 1)


def test_a_private_club_and_its_events_show_only_to_its_members(ann, bob, later):
    DealFacts.objects.create(deal=DEAL, variant="freecell", verdict="unknown")
    outsider = guest()
    club_of(ann, name="Open Club")
    before = {viewer: record_of(ann, viewer) for viewer in (outsider, None, bob)}
    club = club_of(ann, bob, private=True, name="Secret Club")
    game = play_next(new_set(ann, club=club, name="Secret Cup"), ann)
    later(3600)
    do_due_work()
    assert [record_of(ann, viewer) == before[viewer] for viewer in before] == [True, True, False]
    assert [Api(viewer).get(f"/deals/{DEAL}").json()["played"] for viewer in before] == [0, 0, 1]
    assert "Open Club" in page_of(ann).text
    page = page_of(ann, bob)
    assert all(text in page.text for text in ("Open Club", "Secret Club", "Secret Cup", game.id))
    membership.leave(club, bob)
    assert record_of(ann, bob) == before[bob]


def test_a_profile_has_the_same_place_as_the_standings(ann, bob, mod, later):
    cup, cancelled = new_set(ann), new_set(ann, name="Called off")
    players = [ann, bob, guest(), guest()]
    games = [
        play_next(cup, player, WIN, ms) for player, ms in zip(players, (9, 5, 5, 1), strict=True)
    ]
    (
        entering.join(cup, idle := guest()),
        play_next(cancelled, ann),
        organising.cancel(cancelled, ann),
    )
    do_due_work()
    assert not placings_of(ann, None, Tournament)
    later(3600)
    do_due_work()

    def places():
        found = [placings_of(player, None, Tournament) for player in players]
        assert {(place.competition.specific, place.out_of) for [place] in found} == {(cup, 5)}
        rows = Standings(cup).own_rows([player.id for player in players])
        assert [place.rank for [place] in found] == [rows[player.id].rank for player in players]
        return [place.rank for [place] in found]

    assert places() == [4, 2, 2, 1]
    assert re.search("Winter cup .* 4 of 5", section(page_of(ann), "places"))
    assert not placings_of(idle, None, Tournament)
    rule(Action.STRIKE, games[-1], mod)
    assert places() == [3, 1, 1, 4]
