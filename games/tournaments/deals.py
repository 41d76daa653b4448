"""Drawing a tournament's deals.

A deal is drawn shortly before the first entrant needs it, so a tournament that nobody enters costs
the solver nothing, and no request waits for fifty proofs.
"""

from contextlib import suppress
from threading import Lock
from weakref import WeakValueDictionary

from django.db.models import Max

from games.daily.days import was_a_daily
from games.infra.request_slots import release_request_slot
from games.jobs.handlers import Work
from games.jobs.queue import enqueue
from games.play.ranked_deals import draw_deal
from games.refusal import Refusal
from games.store.models import Game
from games.tournaments.models import Tournament, TournamentDeal, TournamentPhase

DRAW_DEAL = "draw_tournament_deal"
"""Its key is the tournament's id."""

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


def draw_next_deal(work: Work) -> None:
    """Keep a running tournament one deal ahead of its furthest entrant."""
    tournament = Tournament.objects.get(pk=work.key)
    entrants = tournament.entrants.filter(removed=False)
    if tournament.phase is TournamentPhase.RUNNING and not tournament.closed and entrants.exists():
        furthest = entrants.aggregate(number=Max("games__number", default=0))["number"]
        if furthest < tournament.last_number:
            # A refusal means that the solver is busy. The first to need the deal then draws it.
            with suppress(Refusal):
                deal_of(tournament, furthest + 1)


def draw_ahead(tournament: Tournament, number: int) -> None:
    """Have the deal with this number drawn in the background, since someone will soon need it."""
    if number <= tournament.last_number and not tournament.deals.filter(number=number).exists():
        enqueue(DRAW_DEAL, tournament.id)


def _draw(tournament: Tournament, number: int) -> TournamentDeal:
    variant, difficulty = tournament.planned_deal(number)
    organiser_id = tournament.organiser_id
    deal = draw_deal(_is_known, variant, difficulty, player_id=organiser_id, for_event=True)
    drawn = {"deal": deal, "variant": variant.key}
    # If another process has drawn it meanwhile, that deal counts.
    return tournament.deals.get_or_create(number=number, defaults=drawn)[0]


def _is_known(deal: int) -> bool:
    """Sealing a deal hides its earlier games, and their disappearance would reveal its number."""
    return (
        was_a_daily(deal)
        or Game.objects.filter(deal=deal).exists()
        or TournamentDeal.objects.filter(deal=deal).exists()
    )
