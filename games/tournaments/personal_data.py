from typing import Any

from django.db.models import Q

from games.players.models import Player
from games.players.privacy import PersonalData
from games.tournaments.entering import withdraw_everywhere
from games.tournaments.models import Tournament
from games.tournaments.organising import stop_own_series


def _export(player: Player) -> dict[str, Any]:
    return {
        "tournaments": list(player.entrants.values("tournament", "joined_at", "removed")),
        "organised": list(Tournament.objects.filter(organiser=player).values("id", "name")),
    }


def _erase(player: Player) -> None:
    withdraw_everywhere(player)
    stop_own_series(player)


def _players_with_data() -> Q:
    organisers = Tournament.objects.exclude(organiser=None).values("organiser")
    return Q(entrants__isnull=False) | Q(pk__in=organisers)


DATA = [PersonalData(_export, _erase, players_with_data=_players_with_data)]
