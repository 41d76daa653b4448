"""The quick suite's one test of a real server: a whole game over a real socket."""

from games import log, rules
from tests.support.cases import DEAL, WIN
from tests.support.programs import eventually


def test_a_game_is_played_watched_verified_and_ranked(sqlite_site):
    player = sqlite_site.guest()
    game = player.practise(DEAL)
    socket, spectator = player.join(game), sqlite_site.visitor().join(game)
    assert socket.state["layout"] == [list(column) for column in rules.deal(DEAL).columns]
    assert socket.play(WIN) == spectator.events_up_to(len(WIN))
    state = log.verify(player.get(f"/games/{game}/log").json())
    entry = eventually(lambda: player.get(f"/deals/{DEAL}/leaderboard").json()["me"])
    assert (entry["won"], entry["hash"]) == (True, state.hash)
