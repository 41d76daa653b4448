import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from games import rules
from tests.support.boards import winning_moves
from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually, free_port
from tests.support.raw_socket import MASKED_SYNC, open_raw
from tests.support.routes import addresses
from tests.support.site import Site

SYNC = {"type": "sync"}
CARD = r'"[A2-9TJQK][CDHS]"|[♣♦♥♠]'
MOVES = r'"moved"|"card"|\b([1-8a-d][1-8a-dh] ){3}'


def comes_to_count(socket, watching):
    eventually(lambda: socket.has_frame() or socket.watching == watching)
    assert socket.watching == watching


def test_player_and_spectators_see_how_many_watch_on_all_processes(tmp_path, backend):
    # On SQLite, Redis is down, so no notification comes at all, not even of the last move.
    settings = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"} | backend()
    with Site(tmp_path, **settings) as one, Site(tmp_path, **settings) as two:
        player = one.guest()
        game = player.practise(DEAL)
        own, near, far = player.join(game), one.visitor().join(game), two.visitor().join(game)
        for socket in (own, near, far):
            comes_to_count(socket, 2)
        near.close()
        comes_to_count(own, 1)
        events = own.play(WIN)
        assert far.events_up_to(len(WIN)) == events


def test_a_spectator_who_never_reads_is_dropped_and_the_game_keeps_playing(tmp_path):
    with Site(tmp_path, FREECELL_RATE_LIMITS="off") as site:
        player = site.guest()
        game = player.practise(DEAL, autoplay=False)
        own, reader = player.join(game), site.visitor().join(game)
        card = rules.deal(DEAL).columns[0][-1]
        own.play([rules.Move(card, cell) for cell in "ab" * 500])
        with open_raw(site, game) as deaf:
            comes_to_count(own, 2)
            # Each state is 150 KB, so these would be 30 MB if all were kept.
            deaf.sendall(MASKED_SYNC * 200)
            comes_to_count(own, 1)
            received = 0
            with suppress(ConnectionResetError):
                while chunk := deaf.recv(2**16):
                    received += len(chunk)
            assert received < 10 * 2**20
        own.play([rules.Move(card, "c")], first=1001)
        assert len(reader.events_up_to(1001)) == 1001
        assert "Traceback" not in site.output()


def test_no_byte_that_a_sealed_viewer_can_get_has_a_card_a_move_or_the_deal(tmp_path):
    with Site(tmp_path) as site:
        done, racing, sealed = site.browser(), site.guest(), site.browser()
        race = done.post("/races", daily=True, time_limit_s=8).json()["id"]
        racing.post(f"/races/{race}/join")
        sealed.post(f"/races/{race}/join", ready=False)
        viewers = [sealed, site.visitor()]
        paths = ["/daily", "/boards", "/watch", f"/races/{race}"]
        heard = [viewer.connect(path) for viewer in viewers for path in paths]
        done.post(f"/races/{race}/start")
        racers = eventually(
            lambda: [
                r["game"]["id"] for r in done.get(f"/races/{race}").json()["racers"] if r["game"]
            ]
        )
        heard += [viewer.join(game) for viewer in viewers for game in racers]

        winner, player = done.join(racers[0]), racing.join(racers[1])
        moves = winning_moves(winner.state)
        player.play(moves[:9])
        winner.play(moves)
        deal = winner.ask(SYNC)["game"]["deal"]
        games = [*racers, done.practise(deal), done.practise(deal)]
        heard += [viewer.join(game) for viewer in viewers for game in games[2:]]
        done.join(games[2]).play(moves)
        done.join(games[3]).play(moves[:5])
        today = eventually(lambda: (daily := done.get("/daily").json())["par"] and daily, 120)[
            "date"
        ]
        eventually(lambda: done.get(f"/races/{race}").json()["phase"] == "finished")

        values = {"game_id": games, "race_id": [race], "date": [today], "deal": ["1"]}
        people = [done.get(f"/games/{game}").json()["player"] for game in racers]
        values |= {"name": [one["name"] for one in people], "month": [today[:7]]}
        values |= {
            name: ["1"] for name in ("uidb36", "key", "code", "pk", "size", "announcement_id")
        }
        values |= {"language": ["en"], "puzzle_id": ["x"], "series_id": ["x"]}
        values["club_id"] = [done.post("/clubs", name="Winners").json()["id"]]
        closes_at = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
        arena = done.post("/tournaments", name="Arena", format="arena", closes_at=closes_at)
        values["tournament_id"] = [arena.json()["id"]]
        league = done.post("/leagues", name="League", club=values["club_id"][0], rounds=2)
        values["league_id"] = [league.json()["id"]]
        values["challenge_id"] = [done.post("/challenges").json()["id"]]
        values["knockout_id"] = ["1"]
        values["player_id"] = [one["id"] for one in people]
        urls = set()
        for pattern in addresses():
            if names := re.findall(r"<(?:\w+:)?(\w+)>", pattern):
                known = [] if pattern.startswith("/admin/") else values[names[0]]
                urls |= {re.sub("<[^>]+>", value, pattern) for value in known}
            else:
                urls.add(pattern)
        assert {f"/games/{games[0]}/result", f"/api/v1/races/{race}/paces", "/watch"} <= urls

        def everything_for(viewer):
            for url in sorted(urls):
                for query in ("", "?by=score", "?format=csv&framed"):
                    answer = viewer.request("GET", url + query)
                    has_no_puzzle = "/puzzles" in url and answer.status_code == 503
                    assert answer.status_code < 500 or has_no_puzzle, url
                    # A picture's compressed bytes can spell a card by chance.
                    is_picture = answer.headers.get("Content-Type", "").startswith("image/")
                    yield url, f"{answer.headers.multi_items()} {'' if is_picture else answer.text}"

        texts = [found for viewer in viewers for found in everything_for(viewer)]
        for socket in heard:
            for request in ({"type": "hint", "id": "h", "seq": 1}, {"type": "outlook"}, SYNC):
                socket.send(request)
            socket.until(lambda frame: frame["type"] == "refused")
            socket.until(lambda frame: frame["type"] != "refused")
            texts += [("a socket", text) for text in socket.heard]

        secret = re.compile(f"{CARD}|{MOVES}|{deal}")
        # These have cards of their own, which are the same on every site.
        with_own_cards = {"/how-to-play", "/learn", "/solutions"}
        with_own_cards |= {"/api/v1/openapi.json", "/api/v1/deals/1"}
        leaks = {(where, found[0]) for where, text in texts if (found := secret.search(text))}
        assert {leak for leak in leaks if leak[0] not in with_own_cards} == set()
        assert not [where for where, text in texts if str(deal) in text]
        open_to_the_winner = {url for url, text in everything_for(done) if secret.search(text)}
        assert {f"/games/{games[1]}", f"/api/v1/games/{games[0]}/notation"} <= open_to_the_winner

        # The viewer wins their own attempt, and a socket that they left open is sent the cards.
        own = sealed.join(sealed.post("/daily/attempt").json()["id"])
        own.play(moves)
        opened = heard[len(viewers) * len(paths)].until(lambda frame: frame.get("layout"))
        assert len(opened["events"]) == len(moves)
