"""Seeded nonsense for the API and the sockets: no 500, and no crash."""

import json
import random
import subprocess
import sys
from pathlib import Path

from games import log
from games.rules import DECK, FREECELL
from tests.support.cases import DEAL, WIN
from tests.support.programs import PATIENCE_S
from tests.support.puzzles import add_puzzles
from tests.support.site import Site, clean_environment

CHECKS = "not_a_server_error,status_code_conformance,response_schema_conformance"
# The one 503 that is expected: the player soon has tried every puzzle.
PUZZLES_RUN_OUT = """
[[operations]]
include-path = "/api/v1/puzzles/next"
checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "503"]
"""
KINDS = ["move", "undo", "restart", "set_autoplay", "sync", "light", "outlook", "hint", "resign"]
ODDITIES = [None, True, -1, 0, 2**64, 1.5, 1e308, "", "\0", "\ud800", "é" * 40, [], {}, [[["h"]]]]
GARBAGE = [
    "",
    "{",
    "[]",
    "null",
    '"x"',
    "[" * 5000,
    '{"seq":' + "9" * 5000 + "}",
    b"\xff\0",
    "x" * 9000,
]


def fuzz(player, ids, *options):
    site = player.site
    lines = [f'"path.{name}" = "{value}"' for name, value in ids.items()]
    settings = [PUZZLES_RUN_OUT, "[parameters]", *lines]
    (site.folder / "schemathesis.toml").write_text("\n".join(settings))
    command = [Path(sys.executable).with_name("schemathesis"), "run", *options]
    command += ["--checks", CHECKS, "--seed", "1", "--max-examples", "15"]
    command += ["--header", f"Authorization: {player.headers['Authorization']}"]
    command += ["--request-timeout", str(PATIENCE_S), f"{site.url}/api/v1/openapi.json"]
    environment = clean_environment(NO_PROXY="*", no_proxy="*")
    done = subprocess.run(command, cwd=site.folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_schemathesis_finds_nothing(backend, tmp_path):
    with Site(tmp_path, FREECELL_RATE_LIMITS="off", **backend()) as site:
        add_puzzles(site)
        player = site.guest()
        player.join(game := player.practise(DEAL)).play(WIN)
        club, rival = player.post("/clubs", name="Fuzzers").json()["id"], site.guest()
        rival.post(f"/clubs/{club}/join")
        season = {"name": "Season", "club": club}
        league = player.post("/leagues", **season, rounds=3, divisions=2, handicaps=True).json()
        knockout = player.post("/knockouts", **season, players=[player.id, rival.id]).json()
        real = {
            "league_id": league["id"],
            "knockout_id": knockout["id"],
            "tournament_id": league["schedule"][0]["tournament"],
            "game_id": game,
            "other_id": player.practise(DEAL),
            "race_id": player.post("/races").json()["id"],
            "club_id": player.post("/clubs", name="Others").json()["id"],
            "player_id": player.id,
            "challenge_id": player.post("/challenges").json()["id"],
            "puzzle_id": "finish",
            "date": (date := player.get("/daily").json()["date"]),
            "month": date[:7],
            "deal": str(DEAL),
        }
        # Real ids reach the routes' own work. Random values and ids go to the stricter database.
        if "DATABASE_URL" in site.environment:
            fuzz(player, {}, "--phases", "coverage,fuzzing", "--include-path-regex", "[{]")
            fuzz(player, real, "--phases", "coverage,fuzzing")
        else:
            fuzz(player, real, "--phases", "coverage")
        assert "Traceback" not in site.output()


def nonsense(chance, seq):
    if chance.random() < 0.1:
        return chance.choice(GARBAGE)
    frame = {
        "type": chance.choices(KINDS, [60, 9, 2, 3, 9, 1, 1, 0.3, 0.1])[0],
        "id": f"f{chance.randrange(30)}",
        "seq": seq + chance.choice([1] * 9 + [0, 2]),
        "card": chance.choice(DECK),
        "to": chance.choice(FREECELL.places),
        "on": chance.random() < 0.5,
    }
    for name in chance.sample(sorted(frame), chance.choice([0, 0, 0, 1, 2])):
        frame[name] = chance.choice(ODDITIES)
    return json.dumps({name: value for name, value in frame.items() if chance.random() < 0.98})


def test_nonsense_on_any_socket_is_answered_and_harms_no_log(backend, tmp_path):
    with Site(tmp_path, FREECELL_RATE_LIMITS="off", **backend()) as site:
        stored = 0
        for seed in range(6):
            chance, player = random.Random(seed), site.guest()
            game, race = player.practise(DEAL), player.post("/races").json()["id"]
            own, paths = player.join(game), [f"/games/{game}", f"/races/{race}", "/daily", "/watch"]
            others, seq = [site.visitor().connect(path) for path in paths], 0
            for batch in range(60):
                for socket in (own, chance.choice(others)):
                    for _ in range(6):
                        socket.raw.send(nonsense(chance, seq))
                    socket.send({"type": "sync"})
                own.send({"id": f"last{batch}"})
                seq = own.until(lambda frame, mark=f"last{batch}": frame.get("id") == mark)["seq"]
            assert log.verify(player.get(f"/games/{game}/log").json()).seq == seq
            stored += seq
            for socket in others:
                assert socket.raw.ping().wait(PATIENCE_S)
                assert socket.raw.close_code is None
        assert stored > 50
        assert "Traceback" not in site.output()
