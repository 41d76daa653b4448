from typing import Any

from django.db.models import Q

from games.clubs.membership import is_organiser, leave, leave_all_clubs, lock
from games.clubs.models import Ban, ClubRole, Invitation, JoinRequest
from games.infra.pubsub import Topic, hub
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    return {
        "clubs": list(player.memberships.order_by("id").values("club", "role", "joined_at")),
        "club_bans": list(player.club_bans.order_by("id").values_list("club", flat=True)),
        "club_requests": list(
            player.club_requests.order_by("id").values("club", "made_at", "rejected")
        ),
        "club_invitations": list(player.invitations.order_by("id").values("club", "name", "email")),
    }


def _players_with_data() -> Q:
    return Q(memberships__isnull=False) | Q(club_requests__rejected=False)


def _adopt(guest: Player, account: Player) -> None:
    """The account gets the higher role. A ban on either holds, unless they could lift it anyway."""
    for banned, other in ((guest, account), (account, guest)):
        for ban in banned.club_bans.select_related("club").order_by("club"):
            if is_organiser(ban.club, other):
                ban.delete()
            else:
                leave(ban.club, other)
    for of_guest in guest.memberships.select_related("club").order_by("club"):
        lock(club := of_guest.club)
        own = club.memberships.filter(player=account).first()
        if own is None:
            club.memberships.filter(pk=of_guest.pk).update(player=account)
        else:
            of_guest.delete()
            own.role = min(own.role, of_guest.role, key=ClubRole.values.index)
            own.joined_at = min(own.joined_at, of_guest.joined_at)
            own.save()
        hub.publish_on_commit(Topic.CLUB, club.id)
    for rows in (Ban.objects.all(), JoinRequest.objects.all()):
        hand_over(rows, guest, account, one_for_each="club")
        rows.filter(player=guest).delete()
    guest.invitations.update(player=account)
    Invitation.objects.filter(made_by=guest).update(made_by=account)
    account.club_requests.filter(club__in=account.memberships.values("club")).delete()


DATA = [PersonalData(_export, leave_all_clubs, _players_with_data, adopt=_adopt)]
