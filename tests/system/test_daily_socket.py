import json

from games import rules

RESIGN = {"type": "resign", "id": "resign", "seq": 2}
SYNC = {"type": "sync"}


def attempt(player):
    return player.join(player.post("/daily/attempt", autoplay=False).json()["id"])


def first_move(socket):
    return [rules.Move(socket.state["layout"][0][-1], "a")]


def test_standings_follow_each_start_move_and_result(site):
    player, standings = site.guest(), site.visitor().connect("/daily")
    opening = standings.receive()
    assert (opening["type"], opening["date"]) == ("standings", player.get("/daily").json()["date"])

    def until(name, wanted):
        def mine(frame):
            return [item for item in frame[name] if item["player"]["id"] == player.id]

        return standings.until(lambda frame: any(map(wanted, mine(frame))))

    socket = attempt(player)
    until("playing", lambda game: game["moves"] == 0)
    socket.play(first_move(socket))
    until("playing", lambda game: game["moves"] == 1)
    socket.ask(RESIGN)
    frame = until("score_leaders", lambda entry: not entry["won"])
    assert player.id not in json.dumps([frame["playing"], frame["leaders"]])
    assert frame["turnout"]["finished"] == opening["turnout"]["finished"] + 1


def test_the_feed_refuses_bad_frames_and_stays_open(site):
    standings = site.visitor().connect("/daily")
    standings.raw.send("{")
    assert standings.until(lambda frame: frame["type"] == "refused")["code"] == "malformed"
    assert standings.ask(SYNC)["type"] == "standings"
