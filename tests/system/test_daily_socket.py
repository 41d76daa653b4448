import json
import re

from games import rules
from tests.support.programs import eventually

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


def test_nothing_shows_the_deal_before_the_viewers_own_clock_starts(site):
    player, viewer = site.guest(), site.guest()
    socket = attempt(player)
    game = socket.state["game"]["id"]
    watching, standings = viewer.join(game), viewer.connect("/daily")
    socket.play(first_move(socket))
    socket.ask(RESIGN)
    deal = socket.ask(SYNC)["game"]["deal"]
    practice = player.practise(deal)
    day = viewer.get("/daily").json()["date"]
    eventually(lambda: player.get(f"/daily/{day}/leaderboard?by=score").json()["me"])

    frames = [watching.state, watching.receive(), watching.receive(), watching.ask(SYNC)]
    assert [frame["game"]["seq"] for frame in frames] == [0, 1, 2, 2]
    frames += [watching.ask(RESIGN), standings.ask(SYNC), viewer.join(practice).state]
    routes = ["/daily", f"/daily/{day}/leaderboard?by=score"]
    routes += [f"/games/{which}{part}" for which in (game, practice) for part in ("", "/log")]
    pages = ["/", "/daily", f"/daily/{day}?by=score", f"/games/{game}", f"/games/{practice}"]
    texts = [json.dumps(frame) for frame in frames] + [viewer.get(route).text for route in routes]
    texts += [viewer.request("GET", page).text for page in pages]

    # The number is looked for only where a count or a time cannot happen to equal it.
    secret = re.compile(rf'"[A2-9TJQK][CDHS]"|(deal\W+|deals/|#){deal}\b')
    assert [text for text in texts if secret.search(text)] == []

    attempt(viewer).ask(RESIGN | {"seq": 1})
    assert secret.search(json.dumps(watching.ask(SYNC)))
    assert viewer.get(f"/games/{game}/log").status_code == 200
