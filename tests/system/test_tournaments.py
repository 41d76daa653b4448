"""A tournament's sockets, on a real server."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from games import rules, solver
from games.log.fields import board_field

RESIGN = {"type": "resign", "id": "r", "seq": 1}


def in_seconds(seconds):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def new_tournament(organiser, **fields):
    fields = {"name": "Cup", "format": "set", "closes_at": in_seconds(3600)} | fields
    return f"/tournaments/{organiser.post('/tournaments', **fields).json()['id']}"


def win_next(player, path):
    game = player.post(f"{path}/next").json()
    player.join(game["id"]).play(
        solver.solve(board_field(game, "board", rules.FREECELL)).line.moves
    )
    return game["id"]


def assert_refused(socket, code):
    assert socket.until(lambda frame: frame["type"] == "refused")["code"] == code
    with pytest.raises(ConnectionClosed):
        socket.receive()


def test_viewers_get_the_standings_at_once_and_after_a_win_each_with_their_own_entry(site):
    ann, bob = site.guest(), site.guest()
    path = new_tournament(ann, format="arena")
    ann.post(f"{path}/join")
    visitors, anns, table = (
        site.visitor().connect(path),
        ann.connect(path),
        ann.connect(f"{path}/place"),
    )
    first = visitors.receive()
    assert (first["type"], first["total"], first["me"]) == ("standings", 1, None)
    assert table.receive()["rank"] == 1
    game = win_next(bob, path)
    frame = anns.until(lambda frame: frame["entries"][0]["games"] == [game])
    assert frame["entries"] == ann.get(f"{path}/standings").json()["entries"]
    assert (frame["me"]["player"]["id"], frame["me"]["rank"]) == (ann.id, 2)
    assert visitors.until(lambda frame: frame["entries"][0]["points"] == 2)["me"] is None
    assert table.until(lambda frame: frame["rank"] == 2)["total"] == 2


def test_no_socket_tells_of_a_blind_game_and_a_private_clubs_socket_is_for_members(sqlite_site):
    ann, bob = sqlite_site.guest(), sqlite_site.guest()
    club = ann.post("/clubs", name="Larks", private=True).json()
    bob.post(f"/clubs/{club['id']}/join", invite=club["invite"])
    path = new_tournament(ann, blind=True, club=club["id"])
    bob.post(f"{path}/join")
    for outsider in (sqlite_site.visitor(), sqlite_site.guest()):
        for socket_path in (path, f"{path}/place"):
            assert_refused(socket := outsider.connect(socket_path), "not_found")
            assert len(socket.heard) == 1

    anns, bobs = ann.connect(path), bob.connect(path)
    anns.receive()
    game = win_next(bob, path)
    assert bobs.until(lambda frame: frame["me"]["wins"] == 1)["me"]["rank"] is None
    assert_refused(ann.connect(f"/games/{game}"), "sealed")
    # Not even the arrival of a frame tells Ann that something has happened.
    assert not anns.has_frame()

    ann.post(f"/clubs/{club['id']}/members/{bob.id}", action="remove")
    assert_refused(bobs, "not_found")


def test_an_extension_reaches_a_game_whose_socket_is_already_open(sqlite_site):
    ann = sqlite_site.guest()
    # The first draw starts the solver's process, which must not use up the short window.
    ann.post(f"{new_tournament(ann)}/next")
    closes_at = time.monotonic() + 5
    path = new_tournament(ann, opens_at=in_seconds(-60), closes_at=in_seconds(5))
    socket = ann.join(ann.post(f"{path}/next").json()["id"])
    assert ann.post(f"{path}/extend", closes_at=in_seconds(600)).status_code == 200
    time.sleep(max(0, closes_at + 0.2 - time.monotonic()))
    assert socket.ask(RESIGN)["game"]["status"] == "resigned"


def test_a_tournament_game_has_no_hints_and_a_strict_one_no_undo(sqlite_site):
    ann = sqlite_site.guest()
    for strict, codes in [
        (False, ["no_hints", "nothing_to_undo"]),
        (True, ["no_hints", "no_undo"]),
    ]:
        socket = ann.join(ann.post(f"{new_tournament(ann, strict=strict)}/next").json()["id"])
        assert [socket.ask(RESIGN | {"type": kind})["code"] for kind in ("hint", "undo")] == codes
