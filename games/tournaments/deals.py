"""Drawing a tournament's deals.

A deal is drawn shortly before the first entrant needs it, so a tournament that nobody enters costs
the solver nothing, and no request waits for fifty proofs.
"""

from contextlib import suppress
from threading import Lock
from weakref import WeakValueDictionary

from django.db.models import Max
from django.utils import timezone

from games.daily.days import was_a_daily
from games.infra.db_threads import log_and_continue
from games.infra.request_slots import release_request_slot
from games.play.ranked_deals import draw_deal
from games.refusal import Refusal
from games.store.models import Game
from games.tournaments.models import Tournament, TournamentDeal, TournamentPhase

# When many entrants ask for a deal at once, one thread draws it and the others wait.
_drawing: WeakValueDictionary[tuple[str, int], Lock] = WeakValueDictionary()


def deal_of(tournament: Tournament, number: int) -> TournamentDeal:
    """It may wait for the solver, so call it outside a transaction. Raises `unavailable`."""
    drawn = tournament.deals.filter(number=number)
    if (deal := drawn.first()) is not None:
        return deal
    release_request_slot()
    with _drawing.setdefault((tournament.id, number), Lock()):
        return drawn.first() or _draw(tournament, number)


def played_deals(tournament: Tournament) -> list[TournamentDeal]:
    """Empty until the close, because until then their numbers are secret."""
    if tournament.phase is not TournamentPhase.FINISHED:
        return []
    furthest = tournament.entrants.aggregate(number=Max("games__number", default=0))["number"]
    return list(tournament.deals.filter(number__lte=furthest).order_by("number"))


def draw_upcoming_deals() -> None:
    """Keep each running tournament one deal ahead of its furthest entrant."""
    now = timezone.now()
    running = Tournament.objects.filter(
        opens_at__lte=now, closes_at__gt=now, closed=False, entrants__removed=False
    )
    for tournament in running.annotate(furthest=Max("entrants__games__number", default=0)):
        if tournament.furthest < tournament.last_number:
            # A refusal means that the solver is busy, and the next run tries again.
            with log_and_continue(f"draw a deal for {tournament.id}"), suppress(Refusal):
                deal_of(tournament, tournament.furthest + 1)


def _draw(tournament: Tournament, number: int) -> TournamentDeal:
    variant, difficulty = tournament.planned_deal(number)
    drawn = {"deal": draw_deal(_is_known, variant, difficulty), "variant": variant.key}
    # If another process has drawn it meanwhile, that deal counts.
    return tournament.deals.get_or_create(number=number, defaults=drawn)[0]


def _is_known(deal: int) -> bool:
    """Sealing a deal hides its earlier games, and their disappearance would reveal its number."""
    return (
        was_a_daily(deal)
        or Game.objects.filter(deal=deal).exists()
        or TournamentDeal.objects.filter(deal=deal).exists()
    )
