import os
import signal
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

from games import rules
from tests.support.boards import winning_moves
from tests.support.cases import DEAL
from tests.support.programs import eventually
from tests.support.site import Site


def test_the_par_is_set_in_the_background_and_its_line_wins_the_daily(site):
    player = site.guest()
    today = eventually(lambda: (day := player.get("/daily").json())["par"] and day, seconds=120)
    solution = f"/daily/{today['date']}/solution"
    socket = player.join(player.post("/daily/attempt").json()["id"])
    assert player.get(solution).status_code == site.visitor().get(solution).status_code == 403

    socket.play(winning_moves(socket.state))
    par = player.get(solution).json()
    assert (len(par["moves"]), par["difficulty"]) == (today["par"], today["difficulty"])
    friend = site.guest()
    playing = friend.join(friend.post("/daily/attempt", autoplay=par["autoplay"]).json()["id"])
    playing.play([rules.Move(**move) for move in par["moves"]])
    assert playing.ask({"type": "sync"})["game"]["status"] == "won"


def test_reviews_that_wait_for_the_solver_hold_up_no_other_request(tmp_path):
    with Site(tmp_path) as site, ThreadPoolExecutor(6) as threads:
        player = site.guest()
        first, last, *games = [player.practise(DEAL) for _ in range(7)]
        for game in (first, last, *games):
            player.join(game).ask({"type": "resign", "id": "r", "seq": 1})
        assert player.get(f"/games/{first}/review").status_code == 200
        [worker] = site.solver_processes()
        os.kill(worker, signal.SIGSTOP)

        asking = [threads.submit(player.get, f"/games/{game}/review") for game in games]
        for refused in (each.result() for each in islice(as_completed(asking), 3)):
            assert (refused.status_code, "try again" in refused.json()["message"]) == (503, True)
        other = threads.submit(site.guest().get, f"/games/{last}/review")
        assert player.get(f"/games/{first}/review").status_code == 200
        assert player.post("/games").status_code == 201

        os.kill(worker, signal.SIGCONT)
        assert sorted(answer.result().status_code for answer in asking) == [200] * 2 + [503] * 3
        assert other.result().status_code == 200
