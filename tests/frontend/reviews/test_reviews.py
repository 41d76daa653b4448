import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from games import log, notation, rules
from games.analysis.models import Analysis
from games.daily.days import today
from games.daily.models import Daily
from games.solo.starting import start_practice, start_solo
from tests.support.api import Api, refusal
from tests.support.cases import DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN
from tests.support.stored import known_daily, play, practice

LINE = rules.Line(rules.deal(DEAL), tuple(WIN))
TEXT = notation.write_solution(LINE, DEAL)


def line_of(found, deal):
    moves = tuple(rules.Move(**move) for move in found["moves"])
    return rules.Line(rules.deal(deal), moves, found["autoplay"])


def shown_moves(page):
    data = json.loads(re.search(r'<script id="line"[^>]*>(.*?)</script>', page.text)[1])
    return [rules.Move(fact["card"], fact["to"]) for fact in data["facts"]]


def test_a_review_names_the_losing_move_and_times_each_one(ann, client):
    detour = [LOSS[1], log.Undo(), log.Hint()]
    game = play(practice(ann, HARD_DEAL), [LOSS[0], *detour, *LOSS[1:], log.Resign()])
    review = Api().get(f"/games/{game.id}/review").json()
    assert (review["verdict"], review["losing_move"]) == ("unwinnable", LOSING_MOVE)
    assert review["moves"][:2] == [
        {"card": "KH", "to": "a", "seq": 1, "spent_ms": 1000, "undone": 0},
        {"card": "5C", "to": "5", "seq": 5, "spent_ms": 4000, "undone": 1},
    ]
    assert len(review["moves"]) == len(LOSS)
    solver_line = line_of(review["solver"], HARD_DEAL)
    assert solver_line.boards()[-1].won

    page = client.get(f"/games/{game.id}/review").text
    assert "Move 4 lost it" in page
    assert "It was 10♦ to cell d" in page
    assert f'href="/games/{game.id}?at=6">See the position before it' in page
    assert shown_moves(client.get(f"/games/{game.id}/solution")) == list(solver_line.moves)


def test_a_review_has_the_saving_move_even_if_it_was_stored_without_one(ann, client):
    game = play(practice(ann, HARD_DEAL), [*LOSS, log.Resign()])
    Analysis.objects.create(game=game, verdict="unwinnable", last_winnable=3, first_lost=4)
    review = Api().get(f"/games/{game.id}/review").json()
    before = rules.Line(rules.deal(HARD_DEAL), tuple(LOSS[:3])).boards()[-1]
    saving = replace(line_of(review["saving_line"], HARD_DEAL), start=before)
    assert (review["last_winnable"], saving.boards()[-1].won) == (3, True)
    assert rules.Move(**review["saving_move"]) == saving.moves[0] != LOSS[3]
    assert Analysis.objects.get().saving_line

    page = client.get(f"/games/{game.id}/review")
    key = rules.Setup.from_position(before).key
    assert f'name="board" value="{key}"' in page.text
    assert f'href="/analysis?position={key}&amp;moves=TDd&amp;at=0"' in page.text
    assert shown_moves(client.get(f"/games/{game.id}/solution?saving")) == list(saving.moves)


def test_a_game_that_could_be_won_is_taken_up_where_it_ended(ann, client):
    game = play(practice(ann), [*WIN[:70], log.Resign()])
    review = Api().get(f"/games/{game.id}/review").json()
    assert (review["saving_move"], review["last_winnable"]) == (None, 70)
    [moment] = client.get(f"/games/{game.id}/review").context["moments"]
    assert (moment.board, moment.played) == (LINE.boards()[70], None)


def test_a_wins_review_shows_its_costliest_moves(ann, client):
    boards = LINE.boards()[50:]
    game = start_practice(ann, rules.Setup.from_position(boards[0]), autoplay=True)
    review = Api().get(f"/games/{play(game, WIN[50:]).id}/review").json()
    costs = [move["cost"] for move in review["moves"]]
    assert [cost["after"] for cost in costs] == [*(cost["before"] for cost in costs[1:]), 0]
    assert all(cost["wasted"] == cost["after"] + 1 - cost["before"] for cost in costs)
    assert review["saving_line"] is None

    page = client.get(f"/games/{game.id}/review")
    assert f"About {len(costs) - costs[0]['before']} moves were wasted" in page.text
    shown = page.context["moments"]
    assert (
        sorted(each.row.wasted for each in shown) == sorted(cost["wasted"] for cost in costs)[-3:]
    )
    *others, _, _, _ = wasted = sorted(cost["wasted"] for cost in costs if cost["wasted"])
    assert f"account for {sum(wasted[-3:])} of them. {len(others)} other move" in page.text
    assert [each.board for each in shown] == [boards[each.row.number - 1] for each in shown]


@pytest.mark.parametrize(
    ("deal", "actions", "verdict", "headline"),
    [
        (DEAL, WIN, "winnable", "Solved in 1:19.0"),
        (DEAL, [*WIN[:5], log.Resign()], "winnable", "It could still be won"),
        (HARD_DEAL, [*LOSS, log.Restart(), log.Resign()], "winnable", "all were undone"),
        (781948, [log.Resign()], "unwinnable", "This deal cannot be won"),
    ],
)
def test_games_that_no_move_lost(ann, client, deal, actions, verdict, headline):
    game = play(practice(ann, deal), actions)
    review = Api().get(f"/games/{game.id}/review").json()
    assert (review["verdict"], review["losing_move"]) == (verdict, None)
    assert (review["solver"] is None) == (verdict == "unwinnable")
    assert headline in client.get(f"/games/{game.id}/review").text


@pytest.mark.parametrize(
    ("verdict", "first_lost", "headline"),
    [("unknown", None, "<h1>Unknown"), ("unwinnable", 6, "Lost by move 6")],
)
def test_a_review_says_when_the_solver_gave_up(ann, client, verdict, first_lost, headline):
    game = play(practice(ann, HARD_DEAL), [*LOSS, log.Resign()])
    Analysis.objects.create(game=game, verdict=verdict, last_winnable=2, first_lost=first_lost)
    page = client.get(f"/games/{game.id}/review").text
    assert all(
        text in page for text in (headline, "reached its search limit", "winnable after move 2")
    )
    assert Api().get(f"/games/{game.id}/review").json()["losing_move"] is None


def test_a_running_game_gets_no_review(ann):
    assert refusal(Api(ann).get(f"/games/{practice(ann).id}/review")) == (409, "not_ended")
    solo = start_solo(ann, autoplay=True)
    for route in ("review", "notation"):
        assert refusal(Api(ann).get(f"/games/{solo.id}/{route}")) == (403, "sealed")


def test_the_seal_covers_reviews_notation_and_the_par_line(ann, bob, client, time_machine):
    daily = known_daily()
    game = play(Api(ann).attempt(), WIN)
    assert refusal(Api(ann).get(f"/daily/{today()}/solution")) == (503, "unavailable")
    Daily.objects.update(par=len(WIN), par_line=TEXT, difficulty="hard")
    pages = [f"/games/{game.id}/review", f"/games/{game.id}/solution", f"/daily/{today()}/solution"]
    routes = [pages[0], pages[2], f"/games/{game.id}/notation"]

    assert line_of(Api(ann).get(routes[0]).json()["solver"], DEAL) == LINE
    assert {Api(ann).get(route).status_code for route in routes} == {200}
    Api(bob).attempt()
    client.force_login(bob)
    assert {refusal(Api(bob).get(route)) for route in routes} == {(403, "sealed")}
    assert {client.get(page).status_code for page in pages} == {403}
    page = client.get("/leaderboards").text
    assert (f"Par {len(WIN)} moves · hard" in page, "solver’s win" in page) == (True, False)

    time_machine.move_to(daily.deadline + timedelta(seconds=1))
    assert {client.get(page).status_code for page in pages} == {200}
    assert shown_moves(client.get(pages[2])) == WIN
    assert refusal(Api().get("/daily/2001-01-01/solution")) == (404, "not_found")


def test_a_game_is_downloaded_as_its_kept_moves(ann):
    game = play(practice(ann), [*WIN[:4], log.Undo(), *WIN[3:]])
    response = Api().get(f"/games/{game.id}/notation")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    assert response.text.startswith(f"#{DEAL} won, auto-play on\n")
    assert notation.read_line(response.text) == LINE


def test_a_game_in_which_autoplay_was_switched_off_has_every_move_written_out(ann):
    rest = LINE.resumed_at(LINE.boards()[50]).written_out().moves
    game = play(practice(ann), [*WIN[:50], log.SetAutoplay(on=False), *rest])
    assert notation.read_line(Api().get(f"/games/{game.id}/notation").text) == LINE.written_out()


@pytest.mark.parametrize("start", ["", "#6,140", notation.write_board(LINE.start)])
def test_a_pasted_solution_is_shown(client, db, start):
    text = TEXT.partition("\n")[2] if start else TEXT
    assert shown_moves(client.post("/solutions", {"solution": text, "start": start})) == WIN


@pytest.mark.parametrize(
    ("solution", "start", "message"),
    [
        ("5a 26 </textarea><b>", "1", "&#x27;&lt;/textarea&gt;&lt;b&gt;&#x27; is not a move"),
        ("5a", "", "These moves have no deal"),
        ("5a", "AS AS", "In the deal or board: AS is on line 1 and again"),
        ("#1\n5a\n#2\n5a", "", "Line 3: A second solution starts"),
        ("5a " * 6000, "1", "at most 5,000 moves"),
        ("5a 5a", "1", "Move 2 (5a): That cell is taken"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_paste_is_explained_and_kept(client, db, solution, start, message):
    page = client.post("/solutions", {"solution": solution, "start": start})
    assert page.status_code == 400
    assert message in page.text
    assert solution.partition("<")[0] in page.text
    assert "<b>" not in page.text.partition("<main")[2]
