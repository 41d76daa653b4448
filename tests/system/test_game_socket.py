import json

import pytest
from websockets.exceptions import ConnectionClosed

from games import log, rules
from tests.support import fc_solve
from tests.support.cases import DEAL, GAMES, WIN
from tests.support.programs import eventually
from tests.support.site import Client, commands

FIRST, SECOND, THIRD = commands(WIN[:3])
SYNC = {"type": "sync"}


@pytest.fixture
def player(site):
    return site.guest()


@pytest.fixture
def game(player):
    return player.practise(DEAL)


@pytest.fixture
def socket(player, game):
    return player.join(game)


def entry_of(player, deal=DEAL):
    return eventually(lambda: player.get(f"/deals/{deal}/leaderboard").json()["me"])


def test_a_game_is_played_watched_verified_and_ranked(site, player, game, socket):
    assert socket.state["layout"] == [list(column) for column in rules.deal(DEAL).columns]
    early = site.visitor().join(game)
    events = socket.play(WIN[:10])
    late = site.visitor().join(game)
    assert late.state["events"] == events
    events += socket.play(WIN[10:], first=11)
    assert early.events_up_to(len(WIN)) == events
    assert late.events_up_to(len(WIN)) == events[10:]

    exported = player.get(f"/games/{game}/log").json()
    assert exported["events"][1:] == events
    state, entry = log.verify(exported), entry_of(player)
    assert (entry["time_ms"], entry["score"], entry["hash"]) == (
        state.at_ms,
        state.score,
        state.hash,
    )


@pytest.mark.parametrize("deal", [1, 617, 1941, 2**31, 2**33 - 1])
def test_fc_solves_solutions_win(player, deal):
    socket = player.join(player.practise(deal, autoplay=False))
    line = fc_solve.solve(socket.state["layout"])
    socket.play(line)
    entry = entry_of(player, deal)
    assert (entry["won"], entry["moves"]) == (True, len(line))


def test_a_worked_game_with_its_refusals_and_undos(player):
    case = GAMES[1]
    socket, seq = player.join(player.practise(case["deal"], case["autoplay"])), 1
    for step in case["steps"]:
        answer = socket.ask(
            step | {"type": "undo" if "undo" in step else "move", "id": "x", "seq": seq}
        )
        assert answer.get("code") == step.get("refused")
        if "refused" not in step:
            seq += 1
            assert answer["game"]["cards_home"] == step["cards_home"]
    assert answer["game"]["status"] == "won"


def test_every_other_command(socket):
    socket.ask(FIRST)
    answers = [
        socket.ask({"id": kind, "type": kind, "seq": seq, "on": False})
        for kind, seq in [("restart", 2), ("undo", 3), ("set_autoplay", 3), ("resign", 4)]
    ]
    assert [answer.get("code") or answer["events"][0]["type"] for answer in answers] == [
        "restarted",
        "nothing_to_undo",
        "autoplay_set",
        "resigned",
    ]
    assert socket.ask(SYNC)["game"]["autoplay"] is False


def test_a_ranked_game_cannot_be_paused(player):
    socket = player.join(player.post("/games").json()["id"])
    assert socket.ask({"type": "pause", "id": "p", "seq": 1})["code"] == "not_allowed"


def test_a_run_with_no_room_is_refused_and_the_log_is_unchanged(player):
    game = player.practise(3, autoplay=False)
    socket = player.join(game)
    socket.play([rules.Move(*move.split()) for move in ("4S 8", "8C a", "9S b", "2C c", "TD d")])
    before = player.events(game)
    refused = socket.ask({"type": "move", "id": "run", "seq": 6, "card": "5H", "to": "1"})
    assert refused["code"] == "run_too_long"
    assert refused["message"].startswith("Only 1 card can move at once")
    assert player.events(game) == before


def test_resending_is_harmless_on_any_connection_and_after_the_end(player, game, socket):
    events = socket.play(WIN)
    for again in (socket, player.join(game)):
        assert again.play(WIN) == events
    assert player.events(game)[1:] == events


def test_a_resend_and_new_commands_can_come_in_one_go(player, game, socket):
    events = socket.play(WIN[:5])
    assert player.join(game).play(WIN[:9])[:5] == events
    assert len(player.events(game)) == 10


@pytest.mark.parametrize("seq", [0, 1, 3, -1, 10**30])
def test_a_wrong_seq_is_stale_and_so_is_all_after_it_until_sync(player, game, socket, seq):
    [stored] = socket.play(WIN[:1])
    refused = socket.ask(SECOND | {"seq": seq})
    assert (refused["code"], refused["id"], refused["seq"]) == ("stale", "m2", 1)
    assert socket.ask(SECOND)["code"] == "stale"
    assert socket.ask(SECOND | {"card": "?"})["code"] == "malformed"
    assert socket.ask(FIRST)["events"] == [stored]
    assert socket.ask(SYNC)["events"] == [stored]
    assert socket.ask(SECOND)["game"]["seq"] == 2


def test_answers_come_in_the_order_of_the_commands(socket):
    illegal = SECOND | {"id": "bad", "card": "KS", "to": "h"}
    for frame in (FIRST, {"id": "junk"}, illegal, THIRD, SYNC, SECOND):
        socket.send(frame)
    answers = [socket.receive() for _ in range(6)]
    assert [(answer["type"], answer.get("id")) for answer in answers] == [
        ("events", None),
        ("refused", "junk"),
        ("refused", "bad"),
        ("refused", "m3"),
        ("state", None),
        ("events", None),
    ]


def test_two_tabs_cannot_fork_a_game(player, game):
    tabs = [player.join(game), player.join(game)]
    for tab, name in zip(tabs, "xy", strict=True):
        for command in commands(WIN[:5]):
            tab.send(command | {"id": name + command["id"]})
        tab.send(SYNC)
    for tab in tabs:
        tab.until(lambda frame: frame["type"] == "state")
    events = player.events(game)[1:]
    assert len(events) == 5
    assert len({event["id"][0] for event in events}) == 1


def test_hanging_up_on_the_winning_move_leaves_exactly_one_win(player, game, socket):
    socket.play(WIN[:-1])
    last = commands(WIN)[-1]
    socket.send(last)
    socket.close()
    entry = entry_of(player)

    again = player.join(game)
    assert again.ask(last)["events"][0]["hash"] == entry["hash"]
    for kind in ("undo", "restart", "resign", "hint"):
        assert again.ask({"type": kind, "id": kind, "seq": len(WIN) + 1})["code"] == "game_over"
    assert again.ask(SYNC)["game"]["elapsed_ms"] == entry["time_ms"]
    assert entry_of(player) == entry


def test_someone_elses_game(site, player, game, socket):
    socket.ask(FIRST)
    for stranger in (site.visitor(), site.guest()):
        watching = stranger.join(game)
        assert watching.ask(SECOND | {"to": "z"})["code"] == "malformed"
        for command in (FIRST, SECOND, THIRD):
            assert watching.ask(command)["code"] == "not_your_game"
    assert socket.ask(SECOND)["game"]["seq"] == 2


BAD_FRAMES = [
    *["", "{", "null", "[]", "7", '"move"', "{}", "[" * 8000, "9" * 5000, b"{}", " " * 100_000],
    '{"type": "undo", "id": "a", "seq": NaN}',
    '{"type": "undo", "id": "a", "seq": 1e999}',
    '{"type": "\\ud800", "id": "\\ud800", "seq": 1}',
    *[
        json.dumps(FIRST | change)
        for change in [
            *({"type": value} for value in ("fly", "expired", None, [], {})),
            *({"id": value} for value in ("", "x" * 33, "a b", "a\n", 7, None, [])),
            *({"seq": value} for value in ("1", 1.0, True, None)),
            *({"card": value} for value in ("1X", "th", "", 8, None, ["TH"])),
            *({"to": value} for value in ("9", "e", "", "12", 1, None, {})),
            {"type": "set_autoplay"},
            {"type": "set_autoplay", "on": 1},
            {"padding": "é" * 5000},
        ]
    ],
]


def test_bad_frames_are_refused_store_nothing_and_leave_the_socket_open(player, game, socket):
    for frame in BAD_FRAMES:
        socket.raw.send(frame)
        answer = socket.receive()
        assert (answer["type"], answer["code"], answer["seq"]) == ("refused", "malformed", 0), frame
        assert 0 < len(answer["message"]) < 200
    assert len(player.events(game)) == 1
    assert socket.ask(FIRST)["type"] == "events"


def test_a_flood_is_refused_past_the_burst(socket):
    for _ in range(1000):
        socket.send({"id": "flood"})
    answers = [socket.receive() for _ in range(1000)]
    assert {answer["code"] for answer in answers[:300]} == {"malformed"}
    assert ("too_fast", "flood") in {(answer["code"], answer["id"]) for answer in answers}
    assert eventually(lambda: socket.ask(FIRST)["type"] == "events")


@pytest.mark.parametrize(
    ("path", "headers", "code", "close_code"),
    [
        ("/games/nope", {}, "not_found", 4404),
        ("/games/a%00", {}, "not_found", 4404),
        ("/elsewhere", {}, "not_found", 4404),
        ("/games/nope", {"Authorization": "Bearer nope"}, "unauthorized", 4401),
    ],
)
def test_a_socket_that_cannot_be_served_says_why(site, path, headers, code, close_code):
    socket = Client(site, headers).connect(path)
    assert socket.receive()["code"] == code
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    assert closed.value.rcvd.code == close_code


def test_a_cookie_counts_only_from_the_sites_own_pages(site):
    secret = "c" * 32
    csrf = {"Cookie": f"csrftoken={secret}", "X-CSRFToken": secret}
    started = Client(site, csrf).request("POST", f"/deals/{DEAL}")
    browser = Client(site, {"Cookie": f"sessionid={started.cookies['sessionid']}"})
    game = started.headers["Location"].removeprefix("/games/")
    for origin in (None, "null", "http://cards.example", "http://127.0.0.1:1"):
        assert browser.join(game, origin=origin).ask(FIRST)["code"] == "not_your_game"
    assert browser.join(game, origin=site.url).ask(FIRST)["type"] == "events"


def test_a_solo_game_resigned_by_a_request_ends_on_its_open_socket(player):
    socket = player.join(player.post("/games").json()["id"])
    assert socket.state["game"]["deal"] is None
    player.post("/games")
    assert socket.receive()["events"][0]["type"] == "resigned"
    assert socket.ask(SYNC)["game"]["deal"] is not None
