from typing import Any

from django.db.models import Q

from games.challenges.access import challenges_of, running_challenges_of
from games.challenges.ending import call_off, end_all_of, end_between
from games.friends.blocks import has_blocked
from games.inbox.delivering import take_back
from games.players.models import Player
from games.players.privacy import PersonalData


def _export(player: Player) -> dict[str, Any]:
    return {
        "challenges": [
            {
                "id": one.id,
                "made_by_you": one.organiser_id == player.id,
                "opens_at": one.opens_at,
                "closes_at": one.closes_at,
                "called_off": one.cancelled,
            }
            for one in challenges_of(player)
        ]
    }


def _adopt(guest: Player, account: Player) -> None:
    """One that the guest and the account had with each other is called off, even if it is over."""
    guest.challenges_received.update(opponent=account)
    for challenge in account.challenges_received.filter(organiser=account, cancelled=False):
        call_off(challenge, account)
        take_back(account.inbox.filter(activity__competition_id=challenge.id))
    for rival in {one.rival_of(account) for one in running_challenges_of(account)}:
        if rival and has_blocked(account.id, rival.id):
            end_between(account, rival)
        if rival and has_blocked(rival.id, account.id):
            end_between(rival, account)


DATA = [
    PersonalData(_export, end_all_of, lambda: Q(challenges_received__isnull=False), adopt=_adopt)
]
