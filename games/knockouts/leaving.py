"""Players who go out of a knockout without being beaten."""

from django.db import transaction
from django.db.models import Max, Q

from games.clubs.models import Club
from games.jobs.queue import enqueue
from games.knockouts.changes import ADVANCE
from games.knockouts.models import Knockout, Seed
from games.players.models import Player
from games.refusal import Refusal, gettext_noop


def withdraw(knockout: Knockout, player: Player) -> None:
    """There is no way back in. Doing it twice changes nothing."""
    if (seed := knockout.seeds.filter(player=player).first()) is None:
        raise Refusal("not_allowed", gettext_noop("You are not in this knockout"))
    require_unfinished(knockout)
    drop_out(seed)


def leave_club_knockouts(club: Club, player: Player, **_: object) -> None:
    """A finished one too, since a ruling can reopen it."""
    for seed in player.seeds.filter(knockout__club=club).order_by("pk"):
        drop_out(seed)


@transaction.atomic
def drop_out(seed: Seed) -> None:
    """The matches that are decided stay as they are.

    It takes no lock on the knockout, since its caller may hold one on a match's set.
    """
    decided = seed.knockout.matches.filter(Q(upper=seed) | Q(lower=seed)).exclude(winner=None)
    last_round = decided.aggregate(last=Max("round", default=0))["last"]
    if Seed.objects.filter(pk=seed.pk, out_from=None).update(out_from=last_round + 1):
        enqueue(ADVANCE, seed.knockout_id)


def require_unfinished(knockout: Knockout) -> None:
    require_standing(knockout)
    if knockout.closes_at:
        raise Refusal("not_open", gettext_noop("This knockout has finished"))


def require_standing(knockout: Knockout) -> None:
    if knockout.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this event"))
    if knockout.cancelled:
        raise Refusal("not_open", gettext_noop("This knockout was cancelled"))
