"""A new site mines its own puzzles, and judges them on the game's socket."""

from games import solver
from games.log.fields import board_field
from games.rules import FREECELL, Move, take_turn
from games.solver import Verdict
from tests.support.programs import eventually
from tests.support.site import Site, commands

_AUTOPLAY_OFF = {"type": "set_autoplay", "on": False}


def started(player, kind):
    def ask():
        answer = player.post("/puzzles/next", kind=kind)
        assert answer.status_code in (201, 503)
        return answer.status_code == 201 and answer.json()

    game = eventually(ask, seconds=300)
    return game, board_field(game, "board", FREECELL), player.join(game["id"])


def test_a_new_site_serves_puzzles_and_judges_each_move(tmp_path, backend):
    settings = {"FREECELL_PUZZLE_STOCK": "2", "FREECELL_RATE_LIMITS": "off"}
    with Site(tmp_path, **settings | backend()) as site:
        player = site.guest()

        game, board, socket = started(player, "finish")
        moves = solver.shortest(board).line.moves
        assert socket.state["judgement"]["moves_left"] == game["puzzle"]["moves"] == len(moves)
        for command, code in [({"type": "hint"}, "no_hints"), (_AUTOPLAY_OFF, "not_allowed")]:
            assert socket.ask(command | {"id": "no", "seq": 1})["code"] == code
        judgements = [socket.ask(command)["judgement"] for command in commands(moves)]
        assert [each["standing"] for each in judgements[-2:]] == ["right", "solved"]
        assert player.get(f"/puzzles/{game['puzzle']['id']}").json()["solved"] is True

        game, board, socket = started(player, "rescue")
        spectator = site.visitor().join(game["id"])
        answers = solver.judge(board).moves
        losing = next(move for move in answers if answers[move].verdict is Verdict.UNWINNABLE)
        judgement = socket.ask(*commands([losing]))["judgement"]
        assert (judgement["standing"], judgement["undo"]) == ("wrong", 1)
        assert (judgement["solved"], judgement["solution"]) == (False, None)
        assert "judgement" not in spectator.state | spectator.receive()
        assert player.join(game["id"]).state["judgement"] == judgement
        solution = socket.ask({"type": "resign", "id": "r", "seq": 2})["judgement"]["solution"]
        for move in solution["moves"]:
            board = take_turn(board, Move(**move)).board
        assert solver.solve(board).verdict is Verdict.WINNABLE

        assert eventually(lambda: player.get("/me").json()["puzzle_rating"])["provisional"]
    assert "Traceback" not in site.output()
