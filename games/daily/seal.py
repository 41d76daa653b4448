"""A daily's deal is sealed until its deadline, except to those who have earned it."""

from collections.abc import Collection, Iterable
from datetime import datetime

from games.daily.models import Daily
from games.outages.heartbeat import confirmed_now
from games.rules import Setup
from games.seals import Seal, has_earned_the_deal


def sealed_to(setup: Setup, viewer_ids: Collection[str | None]) -> set[str | None]:
    if (daily := daily_under_seal(setup)) is None:
        return set()
    if not (player_ids := set(viewer_ids) - {None}):
        return set(viewer_ids)
    done = daily.attempts.filter(has_earned_the_deal("player"), player_id__in=player_ids)
    return set(viewer_ids) - set(done.values_list("player_id", flat=True))


def current_deals(viewer_id: str | None) -> Iterable[int]:
    still_open = Daily.objects.filter(Daily.is_sealed_at(confirmed_now()))
    return still_open.values_list("deal", flat=True)


def daily_under_seal(setup: Setup) -> Daily | None:
    """Matches on the deal number alone, which gives the same order of cards in every variant."""
    if setup.deal is None:
        return None
    return Daily.objects.filter(Daily.is_sealed_at(confirmed_now()), deal=setup.deal).first()


def lifts_at(setup: Setup) -> datetime | None:
    return daily.deadline if (daily := daily_under_seal(setup)) else None


SEALS = [Seal(sealed_to, current_deals, lifts_at)]
