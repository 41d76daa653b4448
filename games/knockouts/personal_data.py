from typing import Any

from django.db.models import Q

from games.knockouts.leaving import drop_out
from games.knockouts.models import Knockout, Seed
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    organised = Knockout.objects.filter(organiser=player).order_by("opens_at")
    return {
        "knockouts": list(player.seeds.order_by("pk").values("knockout", "number", "out_from")),
        "knockouts_organised": list(organised.values("id", "name")),
        "matches_awarded": list(
            player.awards.order_by("pk").values("knockout", "number", "reason")
        ),
    }


def _players_with_data() -> Q:
    organisers = Knockout.objects.exclude(organiser=None).values("organiser")
    return Q(seeds__isnull=False) | Q(awards__isnull=False) | Q(pk__in=organisers)


def _adopt(guest: Player, account: Player) -> None:
    """Where both are seeded, the guest drops out, so that nobody has two chances."""
    hand_over(Seed.objects.all(), guest, account, one_for_each="knockout")
    guest.awards.update(awarded_by=account)
    for seed in guest.seeds.order_by("pk"):
        drop_out(seed)


# Erasing a player takes them out of their clubs, and so out of their knockouts.
DATA = [PersonalData(_export, players_with_data=_players_with_data, adopt=_adopt)]
