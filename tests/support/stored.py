"""Games in the test database, made the way the product makes them."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.daily.days import end_of, today
from games.daily.models import Daily
from games.lobby import start_practice
from games.players.guests import create_guest
from games.players.tokens import issue_token
from games.store.appending import Append, store
from games.store.reading import replay
from leaderboards.results.settling import settle_waiting_games
from tests.support.cases import DEAL, states


def guest(name=None):
    return create_guest("127.0.0.1", name)


def bearer(player):
    return {"Authorization": f"Bearer {issue_token(player)}"}


def known_daily():
    """Today's daily, on the deal that `WIN` wins."""
    return Daily.objects.create(date=today(), deal=DEAL, closes_at=end_of(today()))


def practice(player, deal=DEAL):
    return start_practice(player, deal, autoplay=True)


def next_append(game, actions, ms_each=1000):
    return Append(game, states(actions, replay(game).state, ms_each)[1:])


def play(game, actions, ms_each=1000):
    store(next_append(game, actions, ms_each))
    return game


def finish(game, actions, ms_each=1000):
    play(game, actions, ms_each)
    settle_waiting_games()
    return game


def at_once(work, times=4):
    """Run `work` in several threads, each with its own connection, as processes would."""
    barrier = Barrier(times)

    def run(_):
        try:
            connection.ensure_connection()
            barrier.wait()
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(run, range(times)))
