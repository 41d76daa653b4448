"""Making one player of a guest and the account that it has signed in to."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.log import Status
from games.play.lifecycle import close_game
from games.players.accounts import rename
from games.players.locking import lock_players
from games.players.models import Adoption, Player
from games.players.privacy import personal_data_by_app
from games.refusal import Refusal, gettext_noop
from games.store.models import Game

FINISH_ADOPTION = "finish_adoption"
"""The job that moves what was stored for the guest during its adoption. Its key is the guest."""

_FINISH_AFTER = timedelta(minutes=1)


@transaction.atomic
def adopt(guest_id: str, account_id: str) -> bool:
    """Returns false if there is no such guest any more. Raises `Refusal`.

    Of two attempts at one daily, race or tournament deal, the guest's stays with it and counts no
    longer. Apart from that, the guest is as good as deleted, and its name is free.
    """
    guest, account = lock_players(guest_id, account_id)
    if guest.is_account or guest.erased:
        return False
    if guest.is_bot != account.is_bot:
        raise Refusal("not_allowed", gettext_noop("A bot and a person cannot share their games"))
    if guest.suspended and account.is_staff:
        raise Refusal(
            "not_allowed", gettext_noop("A staff account cannot take over a suspended guest")
        )
    Adoption.objects.create(guest=guest, account=account)
    _move(guest, account)
    rename(guest, None)
    guest.change(erased=True, is_active=False, suspended=False)
    enqueue(FINISH_ADOPTION, guest.id, due_at=timezone.now() + _FINISH_AFTER)
    return True


def finish_adoption(work: Work) -> None:
    """A request or a job that had loaded the guest before may have stored a game or a result."""
    _move(*lock_players(work.key, Adoption.objects.get(guest=work.key).account_id))


def second_attempts_of(account: Player) -> QuerySet[Game]:
    """The games that have stayed with its adopted guests, the latest first."""
    return Game.objects.filter(player__adoption__account=account).order_by("-started_at")


def _move(guest: Player, account: Player) -> None:
    apps = personal_data_by_app()
    second_attempts = {one for app in apps for one in app.second_attempts(guest, account)}
    guest.games.exclude(pk__in=second_attempts).update(player=account, adopted_from=guest.id)
    for game in guest.games.filter(snapshot__status=Status.PLAYING).order_by("id"):
        close_game(game)
    for app in apps:
        app.adopt(guest, account)
