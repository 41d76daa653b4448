"""Games in the test database, made the way the product makes them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.utils import timezone

from games.daily.attempts import start_attempt
from games.daily.days import end_of, today
from games.daily.models import Daily
from games.jobs.running import do_due_work
from games.modes import SOLO
from games.play.lifecycle import start_game
from games.players.accounts import create_guest, set_password
from games.players.tokens import issue_token
from games.rules import Setup
from games.solo.starting import start_practice
from games.store import triggers
from games.store.appending import Append, store
from games.store.models import Game, Snapshot
from games.store.reading import replay
from leaderboards.moderation import rulings
from leaderboards.moderation.apps import OF_RULINGS
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import CheatFlag
from leaderboards.moderation.moderators import appoint
from leaderboards.results.changes import queue_game_for_ranking
from leaderboards.results.models import Result
from tests.support.cases import DEAL, WIN, states
from tests.support.site import PASSWORD


def guest(name=None):
    return create_guest("127.0.0.1", name)


def account(name=None):
    set_password(player := guest(name), PASSWORD)
    return player


def established(player=None):
    """The player, or a new one, as an account with a solo win on each of three earlier days."""
    set_password(player := player or guest(), PASSWORD)
    for days in (3, 4, 5):
        # In a variant, so that they are no ghosts for a race.
        then = timezone.now() - timedelta(days=days)
        win = made_up_result(player, deal=days, variant="bakers", finished_at=then)
        figures = {"at_ms": win.time_ms, "moves": win.moves, "score": win.score}
        Snapshot.objects.create(
            game=win.game, status="won", seq=win.moves, cards_home=52, **figures
        )
    do_due_work()
    player.refresh_from_db()
    return player


def moderator(name=None):
    appoint(player := account(name))
    return player


def bearer(player):
    return {"Authorization": f"Bearer {issue_token(player)}"}


def known_daily():
    """Today's daily, on the deal that `WIN` wins."""
    return Daily.objects.get_or_create(date=today(), deal=DEAL, closes_at=end_of(today()))[0]


def practice(player, deal=DEAL):
    return start_practice(player, Setup.from_deal(deal), autoplay=True)


def next_append(game, actions, ms_each=1000):
    return Append(game, states(actions, replay(game).state, ms_each)[1:])


def play(game, actions, ms_each=1000):
    store(next_append(game, actions, ms_each))
    return game


def finish(game, actions, ms_each=1000):
    play(game, actions, ms_each)
    do_due_work()
    return game


def daily(player, actions=WIN, ms_each=1000):
    known_daily()
    return finish(start_attempt(player, autoplay=True)[0], actions, ms_each)


def solo(player, actions=WIN, ms_each=1000):
    return finish(start_game(player, SOLO, Setup.from_deal(DEAL), autoplay=True), actions, ms_each)


def rule(action, subject, by, reason="A reason", **more):
    ruling = rulings.rule(action, subject, by, reason, **more)
    do_due_work()
    return ruling


def reverse(ruling, by, reason="A mistake"):
    reversal = rulings.reverse(ruling, by, reason)
    do_due_work()
    return reversal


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


def made_up_result(
    player, mode=SOLO, *, deal=DEAL, strict=False, difficulty="", held=False, **fields
):
    """A new result with no log, for tests that need many. It is queued, but not yet ranked."""
    now, variant = timezone.now(), fields.setdefault("variant", "freecell")
    same = {"player": player, "kind": mode.key, "deal": deal}
    game = Game.objects.create(
        **same, variant=variant, strict=strict, difficulty=difficulty, started_at=now
    )
    usual = {"status": "won", "hinted": False, "time_ms": 60_000, "moves": 80, "score": 1800}
    result = Result.objects.create(game=game, **same, **usual | {"finished_at": now} | fields)
    if held:
        hold(game, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    queue_game_for_ranking(game, is_new=True)
    return result


def bot(name=None):
    (player := guest(name)).change(is_bot=True)
    return player


def drop_triggers():
    triggers.drop("default", triggers.OF_LOGS | OF_RULINGS)
