"""The analysis board's route, socket and page."""

import asyncio
from contextlib import asynccontextmanager
from html import unescape
from types import SimpleNamespace

import pytest
from channels.testing import WebsocketCommunicator

from config.server.application import Arena
from frontend.analysis.views import MAX_LINKED_MOVES, analysis_url
from games import notation
from games.infra.db_threads import in_thread
from games.infra.fair_queue import Requester
from games.log import Resign
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.refusal import Refusal
from games.rules import Line, Move, Setup, deal, find_variant, take_turn
from games.watching import analyses
from tests.support.api import Api, refusal
from tests.support.boards import disguised, legal_moves
from tests.support.cases import BOARDS, DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN
from tests.support.stored import bearer, finish, known_daily, play

LAST_WINNABLE = Line(deal(HARD_DEAL), tuple(LOSS[: LOSING_MOVE - 1])).boards()[-1]
TEXT = notation.write_board(LAST_WINNABLE)


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    """Runs jobs in this process, and records each one's board and requester."""
    fake = SimpleNamespace(jobs=[], gate=None, refusal=None)

    def run(job, requester):
        if fake.refusal:
            raise fake.refusal
        fake.jobs.append((job.__self__.board, requester))
        return job()

    async def run_async(job, requester):
        analysis = run(job, requester)
        if fake.gate:
            await fake.gate.wait()
        return analysis

    monkeypatch.setattr(analyses, "ANALYSIS", SimpleNamespace(run=run, run_async=run_async))
    return fake


@asynccontextmanager
async def open_socket(player=None):
    token = player and (await in_thread(bearer, player))["Authorization"]
    headers = [(b"authorization", token.encode())] if token else []
    socket = WebsocketCommunicator(arena := Arena(), "/ws/v1/analysis", headers)
    await socket.connect(20)
    assert await socket.receive_json_from(20) == {"type": "ready"}
    try:
        yield socket
    finally:
        await socket.disconnect(timeout=20)
        await arena.stop()


async def ask(socket, **fields):
    """The frames up to the last one of an analysis, or a refusal."""
    await socket.send_json_to({"type": "analyse", "id": "a"} | fields)
    frames = [await socket.receive_json_from(20)]
    while frames[-1].get("done") is False:
        frames.append(await socket.receive_json_from(20))
    return frames


def test_the_route_judges_a_position_and_its_moves_in_the_callers_share(ann, pool):
    found = Api(ann).post("/analysis", {"board": TEXT}).json()
    verdicts = {Move(each["card"], each["to"]): each["verdict"] for each in found["moves"]}
    line = Line(LAST_WINNABLE, tuple(Move(**move) for move in found["line"]["moves"]))
    assert (found["verdict"], line.boards()[-1].won) == ("winnable", True)
    assert verdicts[line.moves[0]] == "winnable"
    assert verdicts[Move(LOSS[LOSING_MOVE - 1].card, "c")] == "unwinnable"
    assert set(verdicts) == {move for move in legal_moves(LAST_WINNABLE) if move.to != "d"}
    assert {requester for _, requester in pool.jobs} == {Requester("127.0.0.1", ann.id)}
    assert Api().post("/analysis", {"board": LAST_WINNABLE.as_json()}).json() == found


@pytest.mark.parametrize("key", ["bakers", "eight-off", "seahaven", "13x0", "4x10"])
def test_the_route_plays_by_the_rules_of_the_variant(db, key):
    variant, found = find_variant(key), Api().post("/analysis", {"board": "2", "variant": key})
    board, line = deal(2, variant), found.json()["line"]
    moves = {Move(each["card"], each["to"], variant) for each in found.json()["moves"]}
    assert moves <= set(legal_moves(board))
    assert {move.card for move in moves} == {move.card for move in legal_moves(board)}
    assert (found.json()["verdict"] == "winnable") == (line is not None)
    if line:
        played = tuple(Move(**move, variant=variant) for move in line["moves"])
        assert Line(board, played, line["autoplay"]).boards()[-1].won


def test_a_position_that_cannot_exist_names_the_card_and_keeps_the_text(db, client):
    text = TEXT.replace("KH", "QS")
    answer = Api().post("/analysis", {"board": text})
    page = client.post("/analysis", {"board": text})
    assert (refusal(answer), page.status_code) == ((400, "malformed"), 400)
    assert "KH is missing" in answer.json()["message"]
    assert "KH is missing" in page.context["fault"]
    assert text in unescape(page.content.decode())


def ways_in(client, player, board):
    """The statuses of the route, the form and the link."""
    client.force_login(player)
    text = notation.write_board(board)
    return [
        Api(player).post("/analysis", {"board": text}).status_code,
        client.post("/analysis", {"board": text}).status_code,
        client.get(analysis_url(board)).status_code,
    ]


def test_a_ranked_game_is_sealed_to_its_player_until_it_ends(client, ann, bob, pool):
    game = start_game(ann, SOLO, Setup.from_deal(DEAL), autoplay=True)
    assert ways_in(client, ann, BOARDS[3]) == [403, 403, 403]
    assert client.get(f"/analysis?deal={DEAL}").status_code == 403
    assert pool.jobs == []
    assert ways_in(client, bob, BOARDS[3]) == [200, 302, 200]
    finish(game, [Resign()])
    assert ways_in(client, ann, BOARDS[3]) == [200, 302, 200]


def test_the_daily_is_sealed_to_a_visitor_in_every_variant(db, client):
    known_daily()
    for variant in ("freecell", "8x10", "bakers"):
        answer = Api().post("/analysis", {"board": str(DEAL), "variant": variant})
        assert refusal(answer) == (403, "sealed")
        assert client.get(f"/analysis?deal={DEAL}&variant={variant}").status_code == 403


async def test_the_socket_checks_the_seal_of_each_position(committed_db, ann):
    text = notation.write_board(BOARDS[3])
    async with open_socket(ann) as socket:
        assert (await ask(socket, board=text))[-1]["verdict"] == "winnable"
        await in_thread(start_game, ann, SOLO, Setup.from_deal(DEAL), autoplay=True)
        [refused] = await ask(socket, board=text)
        assert (refused["code"], refused["id"]) == ("sealed", "a")
        assert (await ask(socket, board=TEXT))[-1]["verdict"] == "winnable"


async def test_an_open_socket_refuses_a_late_position_once_the_game_reaches_it(committed_db, ann):
    text = notation.write_board(disguised(BOARDS[-3]))
    game = await in_thread(start_game, ann, SOLO, Setup.from_deal(DEAL), autoplay=True)
    async with open_socket(ann) as socket:
        assert (await ask(socket, board=text))[-1]["verdict"] == "winnable"
        await in_thread(play, game, WIN[:-2])
        assert (await ask(socket, board=text))[-1]["code"] == "sealed"


async def test_the_socket_drops_the_positions_that_were_left(committed_db, pool):
    pool.gate = asyncio.Event()
    async with open_socket() as socket:
        for number in (1, 2, 3):
            await socket.send_json_to({"type": "analyse", "id": f"{number}", "board": f"{number}"})
            while not pool.jobs:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        # Its refusal shows that the frames before it have been read.
        await ask(socket, type="nonsense")
        pool.gate.set()
        frames = [await socket.receive_json_from(20)]
        while not frames[-1]["done"]:
            frames.append(await socket.receive_json_from(20))
    assert [frame["id"] for frame in frames[:3]] == ["1", "3", "3"]
    assert [board for board, _ in pool.jobs] == [deal(1)] + [deal(3)] * (len(frames) - 1)


async def test_the_socket_explains_each_refusal_and_stays_open(committed_db, pool):
    faults = {
        "KH is missing": {"board": TEXT.replace("KH", "")},
        '"board"': {},
        '"variant"': {"board": "1", "variant": 8},
        '"autoplay"': {"board": "1", "autoplay": "no"},
        '"id"': {"board": "1", "id": "x" * 33},
        "budget": {"board": "1", "budget": 9},
    }
    async with open_socket() as socket:
        for named, fields in faults.items():
            [refused] = await ask(socket, **fields)
            assert (refused["code"], named in refused["message"]) == ("malformed", True)
        pool.refusal = Refusal("unavailable", "Busy")
        assert (await ask(socket, board="1"))[-1]["code"] == "unavailable"
        pool.refusal = None
        assert (await ask(socket, board="1"))[-1]["done"]


def test_a_link_opens_its_line_at_its_move(db, client):
    state = client.get(analysis_url(Setup.from_deal(DEAL), WIN, at=3)).context["analysis"]
    assert ([Move(**move) for move in state["moves"]], state["at"]) == (list(WIN), 3)


def test_a_line_that_is_too_long_is_linked_as_its_position():
    moves = [Move("6S", "ab"[number % 2]) for number in range(MAX_LINKED_MOVES + 1)]
    assert analysis_url(deal(1), moves) == analysis_url(take_turn(deal(1), moves[0]).board)


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ("deal=many", "many"),
        ("deal=1&variant=spider", "spider"),
        ("position=freecell:KSKS-----------", "KS"),
        ("position=freecell:1&moves=6Sa-6Sh", "Move 2"),
        ("position=freecell:1&moves=6Sz", "'z'"),
        ("position=freecell:1&moves=6Sa&at=2", "0 to 1"),
        ("position=freecell:1&autoplay=maybe", "maybe"),
        pytest.param("position=freecell:1&moves=" + "-" * MAX_LINKED_MOVES, "limit", id="long"),
    ],
)
def test_a_bad_link_says_what_is_wrong(db, client, query, named):
    page = client.get(f"/analysis?{query}")
    assert page.status_code == 400
    assert named in page.context["fault"]
