"""Games from a position: started, played, shown and checked like the rest, and never ranked."""

import json

import pytest

from games import log, notation, solver
from games.jobs.running import do_due_work
from games.rules import Line, Setup, deal, find_variant
from games.solo.starting import start_practice
from games.store.models import Game
from leaderboards.boards.ghosts import deal_with_ghosts
from leaderboards.boards.models import Entry
from leaderboards.deals.measuring import copy_stored_facts
from leaderboards.moderation.auditing import audit
from leaderboards.privacy.exporting import personal_data
from leaderboards.profiles.statistics import Profile, Selection
from leaderboards.results.models import Result
from leaderboards.results.rebuilding import rebuild
from tests.support.api import Api, refusal
from tests.support.cases import BOARDS, DEAL, WIN
from tests.support.stored import finish, known_daily, play, practice

START, REST = BOARDS[60], WIN[60:]
TEXT = notation.write_board(START)
# No column has a covered card.
TINY = "Foundations: C-Q D-Q H-Q S-Q\nFreecells: KS\n: KH\n: KD\n: KC"


def from_position(player, board=START):
    return start_practice(player, Setup.from_position(board), autoplay=True)


@pytest.mark.parametrize("board", [TEXT, START.as_json(), Setup.from_position(START).key])
def test_the_api_starts_a_practice_game_from_a_board(ann, board):
    started = Api(ann).post("/games", {"board": board})
    game = started.json()
    assert (started.status_code, game["kind"], game["deal"]) == (201, "practice", None)
    assert (game["board"], game["best_home"]) == (START.as_json(), START.cards_home)
    assert START.cards_home > 0

    finish(Game.objects.get(id=game["id"]), REST)
    exported = Api().get(f"/games/{game['id']}/log").json()
    assert exported["events"][0]["board"] == START.as_json()
    assert "deal" not in exported["events"][0]
    assert log.verify(exported).status == "won"
    moves = notation.read_line(Api().get(f"/games/{game['id']}/notation").text)
    assert moves == Line(START, tuple(REST))


@pytest.mark.parametrize("key", ["bakers", "eight-off", "seahaven", "13x10"])
def test_every_variant_can_be_played_from_a_position(ann, key):
    line = solver.solve(deal(5521, find_variant(key))).line
    board = line.boards()[5]
    game = Api(ann).post("/games", {"board": board.as_json(), "variant": key}).json()
    assert (game["variant"], game["board"]) == (key, board.as_json())
    stored = Game.objects.get(id=game["id"])
    assert len(stored.position) <= Game._meta.get_field("position").max_length
    assert finish(stored, line.moves[5:]).result.won


def test_text_that_names_a_deal_starts_that_deal(ann):
    game = Api(ann).post("/games", {"board": "#617 seahaven"}).json()
    assert (game["deal"], game["variant"]) == (617, "seahaven")


def changed(**fields):
    return {"board": deal(1).as_json() | fields}


COLUMNS = deal(1).as_json()["columns"]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (changed(cells=["KS", None, None, None]), "KS is there twice"),
        (changed(columns=[COLUMNS[0][1:], *COLUMNS[1:]]), "JD is missing"),
        (changed(columns=[["9H", *COLUMNS[0][1:]], *COLUMNS[1:]]), "9H is there twice, and JD is"),
        (changed(home={"C": 0, "D": 0, "H": 1, "S": 0}), "AH is there twice"),
        (changed(home={"C": 14, "D": 0, "H": 0, "S": 0}), "each of the 52 cards once"),
        (changed(home={"C": True}), '"C" must be a whole number'),
        (changed(cells=[["KS"], None, None, None]), "is not a card"),
        (changed(columns=COLUMNS[1:]), "A board has 8 columns, 4 cells"),
        (changed(variant="bakers"), "A Board has no field 'variant'"),
        (changed() | {"variant": "seahaven"}, "A board has 10 columns"),
        (changed() | {"deal": 1}, "not both"),
        (changed() | {"strict": True}, "are for solo games"),
        ({"board": TINY.replace("KD", "KH")}, "KH is on line 3 and again on line 4; KD is missing"),
        ({"board": "freecell:QS-----------"}, "QS is there twice, and KS is missing"),
        ({"board": "bakers:KS-----------", "variant": "8x2"}, "are given as the variant"),
        ({"board": "Foundations: C-K D-K H-K S-K"}, "nothing to play"),
        ({"board": ""}, "There is no board in the text"),
        ({"board": 617}, "must be text or a Board, not 617"),
        ({"board": "KS " * 6000}, "over the limit of 16 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_position_that_cannot_exist_is_explained(ann, body, message):
    answer = Api(ann).post("/games", body)
    assert refusal(answer) == (400, "malformed")
    assert message in answer.json()["message"]
    assert not Game.objects.exists()


def test_a_visitor_starts_a_game_from_the_page(client, db):
    answer = client.post("/positions", {"board": TEXT, "autoplay": "false"}, follow=True)
    state = answer.context["initial_state"]["state"]
    assert (state["game"]["autoplay"], state["layout_home"]) == (False, START.as_json()["home"])


def test_the_page_explains_a_bad_board_and_keeps_it(client, db):
    page = client.post("/positions", {"board": TINY.replace(": KD\n", "")})
    assert (page.status_code, "KD is missing." in page.text) == (400, True)
    assert "Freecells: KS\n: KH\n: KC</textarea>" in page.text


def test_the_seal_covers_the_api_the_page_and_pasted_solutions(ann, client):
    known_daily()
    board = notation.write_board(BOARDS[10])
    solution = notation.write_solution(Line(deal(DEAL), tuple(WIN)), DEAL)
    client.force_login(ann)

    def statuses():
        return [
            Api(ann).post("/games", {"board": board}).status_code,
            client.post("/positions", {"board": board}).status_code,
            client.post("/solutions", {"solution": solution}).status_code,
        ]

    assert refusal(Api(ann).post("/games", {"board": board})) == (403, "sealed")
    assert statuses() == [403, 403, 403]
    play(Api(ann).attempt(), WIN)
    assert statuses() == [201, 302, 200]


def test_a_win_from_a_position_is_listed_but_never_ranked_or_counted(ann, client):
    game = finish(from_position(ann), REST)
    assert game.result.won
    assert not Entry.objects.exists()
    assert Profile(ann).totals(Selection(ranked=False)).played == 0
    assert deal_with_ghosts(None) is None
    assert Api().get(f"/players/{ann.id}/deals").json()["solved"] == []
    [listed] = Api().get(f"/players/{ann.id}/games").json()["games"]
    assert (listed["id"], listed["deal"]) == (game.id, None)
    assert "from a position" in client.get("/players/Ann").text

    whole = finish(practice(ann), WIN)
    assert Profile(ann).best_times(Selection(ranked=False)) == [whole.result]
    assert Api().get(f"/games/{from_position(ann).id}/ghosts").json() == []


@pytest.mark.parametrize("board", [START, notation.read_board(TINY)])
def test_every_page_of_a_game_opens(ann, client, admin_client, board):
    game = finish(from_position(ann, board), [log.Resign()])
    client.force_login(ann)
    for path in ("", "/result", "/verdict", "/review", "/solution"):
        page = client.get(f"/games/{game.id}{path}")
        assert (page.status_code, "None" in page.text) == (200, False)
    assert f'name="board" value="{game.position}"' in client.get(f"/games/{game.id}/result").text
    assert client.get(f"/previews/games/{game.id}.png").status_code == 200
    assert "From a position." in admin_client.get(f"/admin/results/result/{game.id}/change/").text


def test_an_unfinished_game_can_be_continued_from_the_deals_page(ann, client):
    game = play(from_position(ann), REST[:1])
    client.force_login(ann)
    link = client.get("/deals").text.partition(f'<a href="/games/{game.id}">')[2]
    assert "Continue from a position" in link.partition("</a>")[0]


def test_it_is_exported_audited_and_rebuilt(ann):
    game = finish(from_position(ann), REST)
    [exported] = json.loads("".join(personal_data(ann)))["games"]
    assert log.verify(exported["log"]).layout == START
    assert audit(game) is None

    Result.objects.all().delete()
    assert [error for _, error in rebuild()] == [None]
    copy_stored_facts()
    do_due_work()
    assert (Result.objects.get().moves, Entry.objects.count()) == (len(REST), 0)


@pytest.mark.parametrize("position", [Setup.from_position(BOARDS[61]).key, "rubbish"])
def test_the_audit_finds_a_position_that_was_changed(ann, position):
    game = finish(from_position(ann), REST)
    Game.objects.update(position=position)
    assert "Its log fails at event 0" in str(audit(Game.objects.get(id=game.id)))
