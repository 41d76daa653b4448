from collections.abc import Iterator
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.competitions.models import StopCause
from games.competitions.personal_data import adopt_organised
from games.players.models import Player
from games.players.privacy import PersonalData, hand_over
from games.tournaments.entering import exclude, latest_game, lock, withdraw_everywhere
from games.tournaments.models import Entrant, Series, Tournament
from games.tournaments.organising import stop_own_series


def _export(player: Player) -> dict[str, Any]:
    entrants = player.entrants.filter(tournament__kind="tournament")
    organised = Tournament.objects.filter(kind="tournament", part_of=None, organiser=player)
    return {
        "tournaments": list(entrants.values("tournament", "joined_at", "removed")),
        "organised": list(organised.values("id", "name")),
    }


def _erase(player: Player) -> None:
    withdraw_everywhere(player)
    stop_own_series(player)


def _players_with_data() -> Q:
    organisers = Tournament.objects.exclude(organiser=None).values("organiser")
    return Q(entrants__isnull=False) | Q(pk__in=organisers)


def _second_attempts(guest: Player, account: Player) -> Iterator[str]:
    """Those on deals that the account has played too.

    In an arena that both played at once, it is all of them, or two people could add up their wins.
    """
    for of_guest, own in _entered_by_both(guest, account):
        if (last := latest_game(own)) is None:
            continue
        later = of_guest.games.filter(number__gt=last.number)
        ended_at = last.game.snapshot.last_event_at if last.game.snapshot.ended else timezone.now()
        at_once = own.tournament.is_arena and later.filter(game__started_at__lt=ended_at).exists()
        games = of_guest.games.all() if at_once else of_guest.games.filter(number__lte=last.number)
        yield from games.values_list("game", flat=True)


def _adopt(guest: Player, account: Player) -> None:
    adopt_organised(Series.objects.all(), guest, account)
    for of_guest, own in _entered_by_both(guest, account):
        lock(own.tournament)
        of_guest.games.filter(game__player=account).update(entrant=own)
        if not of_guest.removed:
            Entrant.objects.filter(pk=own.pk).update(removed=False)
        if of_guest.games.exists():
            Entrant.objects.filter(pk=of_guest.pk).update(removed=True)
        else:
            of_guest.delete()
    hand_over(Entrant.objects.all(), guest, account, one_for_each="tournament")
    for entrant in account.entrants.filter(tournament__removals__player=account, removed=False):
        exclude(entrant.tournament, account, StopCause.REMOVED)


def _entered_by_both(guest: Player, account: Player) -> Iterator[tuple[Entrant, Entrant]]:
    shared = account.entrants.filter(tournament__in=guest.entrants.values("tournament"))
    for own in shared.select_related("tournament").order_by("tournament"):
        yield guest.entrants.get(tournament=own.tournament), own


DATA = [PersonalData(_export, _erase, _players_with_data, _second_attempts, _adopt)]
