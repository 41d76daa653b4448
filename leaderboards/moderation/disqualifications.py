"""An organiser's one ruling: disqualifying a player from a competition of theirs."""

from django.db import transaction
from django.db.models import QuerySet

from games.competitions.access import is_referee
from games.competitions.entry import set_removed
from games.competitions.models import Competition
from games.log.fields import is_id
from games.players.locking import lock_player
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Refusal, gettext_noop
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action, Ruling
from leaderboards.moderation.reasons import clean_reason
from leaderboards.moderation.rulings import carry_out, complete_reversal

# Each stays in the audit log for good, and is a notice to its player.
_DISQUALIFICATIONS = RateLimit(
    "disqualifications",
    "200/hour",
    gettext_noop("You have disqualified 200 players in an hour — try again later"),
)


@transaction.atomic
def disqualify(
    competition: Competition, referee: Player, player_id: str, reason: str | None
) -> None:
    """It changes nothing outside the competition. Raises `Refusal`."""
    ruling = _draft(competition, referee, player_id, reason)
    if competition.removals.filter(player=player_id).exists():
        return
    if back_on_appeal(competition).filter(pk=player_id).exists():
        raise Refusal(
            "not_allowed",
            gettext_noop("A moderator has granted this player’s appeal, so they stay in"),
        )
    _DISQUALIFICATIONS.spend(referee.id)
    ruling.save()
    carry_out(ruling)


@transaction.atomic
def reinstate(
    competition: Competition, referee: Player, player_id: str, reason: str | None
) -> None:
    """Reverse a disqualification, if there is one. Raises `Refusal`."""
    reversal = _draft(competition, referee, player_id, reason)
    assert reversal.player is not None
    ruling = in_force(Action.DISQUALIFY).filter(competition=competition, player=player_id).first()
    if ruling is None:
        # In earlier versions, a removal was no ruling.
        if competition.removals.filter(player=player_id).exists():
            set_removed(competition, reversal.player, removed=False)
        return
    if ruling.player == referee != ruling.moderator:
        raise Refusal("own_case", gettext_noop("You cannot rule on your own case"))
    reversal.action, reversal.reverses = Action.REVERSE, ruling
    complete_reversal(reversal)


def back_on_appeal(competition: Competition) -> QuerySet[Player]:
    """Those whose disqualification a moderator has reversed when they appealed."""
    granted = competition.disqualifications.filter(
        appeal__isnull=False, reversal__moderator__is_staff=True
    )
    return Player.objects.filter(pk__in=granted.values("player")).order_by("name_key")


def require_referee(competition: Competition, player: Player | None) -> None:
    if not is_referee(competition, player):
        raise Refusal("not_organiser", gettext_noop("Only this event’s organiser can do that"))


def _draft(competition: Competition, referee: Player, player_id: str, reason: str | None) -> Ruling:
    """An unsaved ruling. It locks the player."""
    require_referee(competition, referee)
    if competition.closed:
        raise Refusal("closed", gettext_noop("A moderator has closed this event"))
    reason = "" if reason is None else clean_reason(reason)
    if not (is_id(player_id) and competition.specific.players().filter(pk=player_id).exists()):
        raise Refusal("not_found", gettext_noop("That player has not entered this event"))
    return Ruling(
        action=Action.DISQUALIFY,
        competition=competition,
        player=lock_player(player_id),
        moderator=referee,
        reason=reason,
    )
