from typing import Any

from django.db.models import Q

from games.players.models import Player
from games.players.privacy import PersonalData
from leaderboards.moderation.models import Appeal, Renaming, Ruling
from leaderboards.moderation.rulings import rulings_shown_to
from leaderboards.moderation.targets import rulings_on_targets_of


def _export(player: Player) -> dict[str, Any]:
    """Reporters and moderators are not named, because that is their data and not the player's."""
    rulings = (rulings_shown_to(player) | rulings_on_targets_of(player)).order_by("made_at", "id")
    fields = "id", "action", "game", "competition", "target_id", "reverses", "reason", "made_at"
    return {
        "reports": [
            {"game": one.game_id, "reason": one.reason, "at": one.made_at, "outcome": one.outcome}
            for one in player.reports.order_by("id")
        ],
        "rulings": list(rulings.values(*fields)),
        "renamings": list(Renaming.objects.filter(ruling__in=rulings).values()),
        "appeals": list(
            Appeal.objects.filter(ruling__player=player).values("ruling", "reason", "made_at")
        ),
    }


def _erase(player: Player) -> None:
    player.reports.update(reason="")
    Appeal.objects.filter(ruling__player=player).update(reason="")
    Renaming.objects.filter(ruling__player=player).delete()


def _players_with_data() -> Q:
    moderators = Ruling.objects.filter(moderator__isnull=False).values("moderator")
    return Q(reports__isnull=False) | Q(rulings__isnull=False) | Q(pk__in=moderators)


DATA = [PersonalData(_export, _erase, players_with_data=_players_with_data)]
