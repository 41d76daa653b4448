"""Challenges in the test database, on deals that need no solver."""

from games.challenges import starting
from games.jobs.running import do_due_work
from tests.support.api import Api
from tests.support.cases import DEAL, WIN
from tests.support.stored import finish


def new_challenge(challenger, opponent=None, deals=(DEAL,)):
    """`WIN` wins `DEAL`."""
    challenge = starting.create(challenger, "127.0.0.1", opponent, len(deals))
    for number, deal in enumerate(deals, 1):
        challenge.deals.create(number=number, deal=deal, variant="freecell")
    return challenge


def play_challenge(challenge, player, actions=WIN, ms_each=1000):
    return finish(starting.next_game(challenge, player, autoplay=True)[0], actions, ms_each)


def inbox_of(player, field="text"):
    """The oldest first, once the background work is done."""
    do_due_work()
    return [item[field] for item in reversed(Api(player).get("/me/inbox").json()["items"])]
