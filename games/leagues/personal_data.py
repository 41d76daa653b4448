from typing import Any

from django.db.models import F

from games.clubs.membership import clubs_of
from games.leagues.models import Assignment, Departure, League, Override
from games.leagues.players import follow_membership
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over


def _export(player: Player) -> dict[str, Any]:
    overrides = player.handicap_overrides.order_by("pk").values(
        "time_ms", league=F("first_round__league"), from_round=F("first_round__number")
    )
    return {
        "organised_leagues": list(League.objects.filter(organiser=player).values("id", "name")),
        "divisions": list(player.league_assignments.order_by("pk").values("league", "division")),
        "handicap_overrides": list(overrides),
    }


def _adopt(guest: Player, account: Player) -> None:
    hand_over(Assignment.objects.all(), guest, account, one_for_each="league")
    hand_over(Override.objects.all(), guest, account, one_for_each="first_round")
    # If only one of the two had left a league that is over, the other's place in it must stay.
    Departure.objects.filter(player=account, league__placings__player=guest).delete()
    still_in = Departure.objects.exclude(league__placings__player=account)
    hand_over(still_in, guest, account, one_for_each="league")
    for club in clubs_of(account):
        follow_membership(club, account)


# Nothing is erased: other players' points depend on who was in their division, and with what time.
DATA = [PersonalData(_export, adopt=_adopt)]
