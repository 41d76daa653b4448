import os
import signal

import pytest

from games import log, rules
from games.rules import Move
from tests.support.cases import DEAL, HARD_DEAL, LOSING_MOVE, LOSS, WIN
from tests.support.programs import eventually, is_running
from tests.support.site import Client, Site, commands

HINT = {"type": "hint", "id": "h1", "seq": 1}
LIGHT = {"type": "light", "id": "l", "seq": 1}
OUTLOOK = {"type": "outlook", "id": "o"}


@pytest.fixture
def player(site):
    return site.guest()


def follow_hints(sockets, seq=1):
    """Until the game ends, with the next socket for each hint. Gives the number of moves."""
    passed = set()
    for socket in sockets:
        board = socket.ask({"type": "sync"})["game"]["board"]
        position = frozenset(map(tuple, board["columns"])), frozenset(board["cells"])
        assert position not in passed
        passed.add(position)
        advice = socket.hint(seq)
        # A player may park a card in any free cell, whichever the hint names.
        last_free = "abcd"[3 - board["cells"][::-1].index(None)] if None in board["cells"] else ""
        to = last_free if advice["to"] in "abcd" else advice["to"]
        [move] = commands([Move(advice["card"], to)], first=seq + 1)
        if socket.ask(move)["game"]["status"] == "won":
            return len(passed)
        seq += 2
    raise AssertionError("the hints did not win")


@pytest.mark.parametrize("autoplay", [True, False])
def test_hint_after_hint_wins_and_the_game_is_not_ranked(player, autoplay):
    game = player.practise(HARD_DEAL, autoplay)
    socket = player.join(game)
    socket.play(LOSS[:2])
    follow_hints([socket] * 140, seq=3)
    assert log.verify(player.get(f"/games/{game}/log").json()).hinted

    later = player.practise(DEAL)
    player.join(later).play(WIN)
    eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["me"])
    assert player.get(f"/deals/{HARD_DEAL}/leaderboard?by=score").json()["me"] is None


def test_hints_keep_to_one_line_across_connections_and_processes(backend, redis, tmp_path):
    environment = backend() | {"REDIS_URL": redis.url}
    with Site(tmp_path, **environment) as one, Site(tmp_path, **environment) as two:
        player = one.guest()
        game = player.post("/games").json()["id"]

        def sockets():
            for number, site in enumerate([one, two] * 40):
                # Near the end, either server may search for a quicker finish.
                assert number > 2 or two.solver_processes() == []
                yield player.on(site).join(game)

        assert follow_hints(sockets()) > 10


def test_only_the_player_gets_the_advice(site, player):
    game = player.practise(DEAL)
    socket, spectator = player.join(game), site.guest().join(game)
    advice = socket.hint(1)
    rules.play(rules.deal(DEAL), Move(advice["card"], advice["to"]))
    assert spectator.receive()["events"][0]["type"] == "hinted"
    for request in (HINT, HINT | {"seq": 2}, OUTLOOK):
        assert spectator.ask(request)["code"] == "not_your_game"


def test_a_hint_sent_again_is_answered_again_and_stored_once(player):
    game = player.practise(DEAL)
    assert player.join(game).hint(1) == player.join(game).hint(1)
    assert len(player.events(game)) == 2


def test_no_advice_comes_without_its_event(player):
    socket = player.join(player.post("/games").json()["id"])
    socket.ask({"type": "set_autoplay", "id": "h1", "seq": 1, "on": True})
    assert socket.ask(HINT)["events"][0]["type"] == "autoplay_set"
    assert socket.ask(OUTLOOK)["code"] == "no_hints"
    assert socket.ask(HINT | {"seq": 9})["code"] == "stale"
    assert socket.ask(HINT | {"seq": 2})["code"] == "stale"
    assert socket.ask({"type": "sync"})["game"]["seq"] == 1
    assert socket.ask(LIGHT | {"seq": 2})["code"] == "no_hints"
    socket.hint(2)
    assert socket.ask(OUTLOOK)["code"] == "no_hints"


def test_a_daily_has_no_hints(player):
    socket = player.join(player.post("/daily/attempt").json()["id"])
    for request in (HINT, LIGHT, OUTLOOK):
        assert socket.ask(request)["code"] == "no_hints"
    assert socket.ask({"type": "sync"})["events"] == []


def test_commands_sent_behind_a_hint_are_taken_in_order(player):
    socket = player.join(player.practise(DEAL))
    for command in (HINT, *commands(WIN[:1], first=2)):
        socket.send(command)
    assert [socket.receive()["type"] for _ in range(3)] == ["events", "hint", "events"]


def test_the_winnable_check_counts_as_a_hint_and_says_how_far_to_undo(player):
    socket = player.join(player.practise(HARD_DEAL))
    assert socket.ask(OUTLOOK)["code"] == "no_hints"
    assert socket.ask(LIGHT)["events"][0]["type"] == "hinted"
    assert socket.ask(OUTLOOK) == OUTLOOK | {"seq": 1, "verdict": "winnable", "undo": None}
    seq = socket.play(LOSS, first=2)[-1]["seq"]
    lost = {"verdict": "unwinnable", "undo": len(LOSS) - LOSING_MOVE + 1}
    assert socket.ask(OUTLOOK) == OUTLOOK | {"seq": seq} | lost
    assert socket.hint(seq + 1).items() >= (lost | {"card": None, "to": None}).items()

    verdicts = []
    for undo in range(lost["undo"]):
        socket.ask({"type": "undo", "id": "u", "seq": seq + 2 + undo})
        verdicts.append(socket.ask(OUTLOOK)["verdict"])
    assert verdicts == ["unwinnable"] * (lost["undo"] - 1) + ["winnable"]


def test_a_player_with_five_tabs_or_a_dying_solver_harms_no_game(tmp_path):
    with Site(tmp_path) as site:
        player = site.guest()
        games = [player.practise(DEAL) for _ in range(6)]
        first, *sockets = [player.join(game) for game in games]
        first.hint(1)
        lit, lost = (player.join(player.practise(deal)) for deal in (DEAL, 781948))
        assert lit.ask(LIGHT)["type"] == "events"
        assert lost.hint(1)["verdict"] == "unwinnable"
        [worker] = site.solver_processes()
        os.kill(worker, signal.SIGSTOP)
        for socket in sockets:
            socket.send(HINT)
        eventually(lambda: sum(socket.has_frame() for socket in sockets) == 3)
        admitted = [socket for socket in sockets if not socket.has_frame()]
        for refused in set(sockets) - set(admitted):
            assert "busy with your other requests" in refused.receive()["message"]
        other = site.guest()
        waiting = other.join(other.practise(DEAL))
        waiting.send(HINT)

        assert first.ask(OUTLOOK)["code"] == "unavailable"
        assert lit.ask(HINT | {"id": "l"})["code"] == "unavailable"
        # A stored hint line and a cached proof need no solver.
        assert first.hint(1)["verdict"] == "winnable"
        assert lost.ask(OUTLOOK)["verdict"] == "unwinnable"
        assert len(first.play(WIN[:3], first=2)) == 3
        assert all(site.visitor().join(game).state["type"] == "state" for game in games)
        assert player.post("/games").status_code == player.post("/daily/attempt").status_code == 201

        os.kill(worker, signal.SIGKILL)
        assert [waiting.receive()["type"] for _ in range(2)] == ["events", "hint"]
        answers = {socket.receive()["type"]: socket for socket in admitted}
        assert answers.keys() == {"refused", "events"}
        assert sorted(len(player.events(game)) for game in games[1:]) == [1, 1, 1, 1, 2]
        assert answers["refused"].hint(1)["verdict"] == "winnable"
    assert "Traceback" not in site.output()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_the_solvers_processes_end_with_the_server(tmp_path, how):
    with Site(tmp_path) as site:
        site.visitor().get("/daily")
        eventually(lambda: len(site.solver_processes()) == 2)
        workers = site.solver_processes()
        site.process.send_signal(how)
        site.process.wait(30)
        eventually(lambda: not any(map(is_running, workers)))
    assert "Traceback" not in site.output()


def test_a_read_only_token_follows_its_game_but_gives_no_command(player):
    token = player.post("/me/tokens", label="Overlay").json()["token"]
    game = player.practise(DEAL)
    overlay = Client(player.site, {"Authorization": f"Bearer {token}"}).join(game)
    resign = {"type": "resign", "id": "r", "seq": 1}
    for command in (*commands(WIN[:1]), resign, HINT, LIGHT, OUTLOOK):
        assert overlay.ask(command)["code"] == "read_only"
    assert overlay.ask({"type": "sync"})["events"] == []
    played = player.join(game).play(WIN[:1])
    assert overlay.receive()["events"] == played
