"""A tournament's deals are sealed until its close, except to those who have earned them."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from games.outages.heartbeat import confirmed_now
from games.rules import Setup
from games.seals import Seal, has_earned_the_deal
from games.tournaments.models import TournamentDeal, TournamentGame

_MOST_NAMED = 500


def sealed_to(setup: Setup, viewer_ids: Collection[str | None]) -> set[str | None]:
    """Matches on the deal number alone, which gives the same order of cards in every variant."""
    if setup.deal is None:
        return set()
    if (deal := next(iter(_sealed_deal(setup.deal, confirmed_now())), None)) is None:
        return set()
    done = TournamentGame.objects.filter(
        has_earned_the_deal("entrant__player"),
        entrant__tournament_id=deal.tournament_id,
        entrant__player_id__in=set(viewer_ids) - {None},
        number=deal.number,
    )
    return set(viewer_ids) - set(done.values_list("entrant__player_id", flat=True))


def current_deals(viewer_id: str | None) -> Iterable[int]:
    """Without challenges, or every analysis would take longer the more of them are open.

    Only their own players know their cards, and `require_not_playing` covers those.
    """
    shared = _under_seal(confirmed_now()).filter(tournament__kind="tournament")
    return shared.values_list("deal", flat=True)


def current_among(deals: Collection[int]) -> Iterable[int]:
    """It may give others too, if there are too many to name in a query."""
    few = len(deals) <= _MOST_NAMED
    asked = Q(deal__in=deals) if few else Q(deal__range=(min(deals), max(deals)))
    return _under_seal(confirmed_now()).filter(asked).values_list("deal", flat=True)


def lifts_at(setup: Setup) -> datetime | None:
    deals = _sealed_deal(setup.deal, confirmed_now()) if setup.deal else ()
    return next((deal.tournament.closes_at for deal in deals), None)


def _under_seal(now: datetime) -> QuerySet[TournamentDeal]:
    return TournamentDeal.objects.filter(tournament__closes_at__gt=now)


def _sealed_deal(deal: int, now: datetime) -> QuerySet[TournamentDeal]:
    return _under_seal(now).filter(deal=deal).order_by("pk")[:1]


SEALS = [Seal(sealed_to, current_deals, lifts_at, current_among)]
