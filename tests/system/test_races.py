"""Races over the public interfaces, on real servers."""

import signal
import time
from datetime import UTC, datetime, timedelta

from tests.support.boards import winning_moves
from tests.support.programs import eventually
from tests.support.site import Site

RESIGN = {"type": "resign", "id": "resign", "seq": 1}


def error(response):
    return response.status_code, response.json()["code"]


def running(race):
    return race["phase"] == "running" and race


def until_phase(socket, phase):
    return socket.until(lambda frame: frame.get("race", {}).get("phase") == phase)["race"]


def test_a_race_from_room_to_rematch_with_racers_on_two_processes(tmp_path, backend, redis):
    settings = backend() | {"REDIS_URL": redis.url}
    with Site(tmp_path, **settings) as one, Site(tmp_path, **settings) as two:
        maker, rival = one.guest(), two.guest()
        made = maker.post("/races")
        assert (made.status_code, made.json()["phase"], made.json()["starts_at"]) == (
            201,
            "lobby",
            None,
        )
        path = f"/races/{made.json()['id']}"
        assert error(maker.post(f"{path}/start")) == (409, "too_few")
        rival.post(f"{path}/join")
        assert error(rival.post(f"{path}/start")) == (403, "not_maker")
        rooms, watcher = [maker.connect(path), rival.connect(path)], two.visitor().connect(path)
        starts = {maker.on(site).post(f"{path}/start").json()["starts_at"] for site in (one, two)}
        [starts_at] = map(datetime.fromisoformat, starts)

        dealt = [room.until(lambda frame: frame["type"] == "dealt")["state"] for room in rooms]
        assert datetime.now(UTC) >= starts_at
        assert dealt[0]["layout"] == dealt[1]["layout"]
        assert [state["game"]["player"]["id"] for state in dealt] == [maker.id, rival.id]
        assert error(one.guest().post(f"{path}/join")) == (409, "race_started")
        first, second = maker.join(dealt[0]["game"]["id"]), rival.join(dealt[1]["game"]["id"])
        assert first.ask(RESIGN | {"type": "hint"})["code"] == "no_hints"
        spying = maker.join(dealt[1]["game"]["id"])
        assert spying.state["layout"] is None

        moves = winning_moves(dealt[0])
        second.play(moves[:3])
        watcher.until(lambda frame: (frame["race"]["racers"][1]["game"] or {}).get("moves") == 3)
        second.play(moves[3:], first=4)
        first.ask(RESIGN)
        assert spying.until(lambda frame: frame["type"] == "state")["layout"] == dealt[0]["layout"]
        race = until_phase(watcher, "finished")
        assert [racer["place"] for racer in race["racers"]] == [2, 1]
        assert not [text for text in watcher.heard if "layout" in text]
        assert {pace["pace"][-1][1] for pace in maker.get(f"{path}/paces").json()} == {0, 52}

        rematch = rival.post(f"{path}/rematch").json()
        assert [racer["player"]["id"] for racer in rematch["racers"]] == [maker.id, rival.id]
        rooms[0].until(lambda frame: frame["race"]["rematch"] == rematch["id"])
        assert "Traceback" not in one.output() + two.output()


def test_the_server_may_be_killed_in_every_phase(tmp_path):
    with Site(tmp_path) as site:
        maker, rival = site.guest(), site.guest()
        path = f"/races/{maker.post('/races', time_limit_s=3600).json()['id']}"

        def after_a_restart(not_before=None):
            site.stop(signal.SIGKILL)
            time.sleep(
                max(0, (not_before - datetime.now(UTC)).total_seconds()) if not_before else 0
            )
            site.start()
            return maker.get(path).json()

        rival.post(f"{path}/join")
        assert len(after_a_restart()["racers"]) == 2
        starts_at = datetime.fromisoformat(maker.post(f"{path}/start").json()["starts_at"])
        race = after_a_restart(not_before=starts_at + timedelta(seconds=3))
        assert race["phase"] == "countdown"
        assert datetime.fromisoformat(race["starts_at"]) > datetime.now(UTC)
        race = eventually(lambda: rival.get(path) and running(maker.get(path).json()))
        starts_at = datetime.fromisoformat(race["starts_at"])
        since_ms = (datetime.now(UTC) - starts_at).total_seconds() * 1000
        games = [racer["game"] for racer in race["racers"]]
        assert race["phase"] == "running"
        assert 0 <= games[0]["elapsed_ms"] <= since_ms + 1

        socket = rival.join(games[1]["id"])
        socket.play(winning_moves(socket.state))
        assert after_a_restart()["phase"] == "running"
        maker.join(games[0]["id"]).ask(RESIGN)
        assert [racer["place"] for racer in after_a_restart()["racers"]] == [2, 1]


def test_a_race_that_nobody_looks_at_starts_and_its_games_expire_at_the_limit(site):
    maker, rival = site.guest(), site.guest()
    path = f"/races/{maker.post('/races', time_limit_s=5, listed=True).json()['id']}"
    rival.post(f"{path}/join")
    maker.post(f"{path}/start")
    live = site.visitor().connect("/watch")
    live.until(lambda frame: any(path.endswith(race["id"]) for race in frame["races"]))
    frame = live.ask({"type": "sync"})
    [game] = [game["id"] for game in frame["games"] if game["player"]["id"] == maker.id]
    eventually(lambda: maker.get(f"/games/{game}").json()["status"] == "expired")
    assert maker.get(f"/games/{game}").json()["elapsed_ms"] == 5000
    assert maker.get(path).json()["phase"] == "finished"


def test_bad_requests_name_their_cause(site):
    player = site.guest()
    assert (
        error(player.get("/races/nope"))
        == error(player.post("/races/nope/join"))
        == (404, "not_found")
    )
    assert error(site.visitor().post("/races")) == (401, "unauthorized")
    assert "time_limit_s" in player.post("/races", time_limit_s=0).json()["message"]
    assert site.visitor().connect("/races/nope").receive()["code"] == "not_found"
    race = player.post("/races").json()["id"]
    assert error(player.get(f"/races/{race}/paces")) == (409, "not_ended")
