"""Keeping each entrant's standing in sync with their results and the rulings on them."""

from collections.abc import Iterator
from operator import attrgetter

from django.db.models import F, Q

from games.competitions.changes import UPDATE_STANDING
from games.competitions.models import StopCause
from games.infra.background import short_transaction
from games.infra.pubsub import Topic, hub
from games.jobs.queue import waiting
from games.tournaments.models import Entrant, Tournament
from leaderboards.moderation.effects import in_force, is_held, is_removed
from leaderboards.moderation.models import Action
from leaderboards.results.models import Result
from leaderboards.scoring.tournaments import ARENA, GameOutcome, Played, tally
from leaderboards.tournaments.models import GameCell, Standing

_totals = attrgetter(
    *(field.attname for field in Standing._meta.fields if field.name != "computed_at")
)


def update_standing(tournament: Tournament, player_id: str) -> None:
    """Call it in a transaction. The lock keeps an older computation from overwriting this one."""
    for entrant in tournament.entrants.select_for_update(no_key=True).filter(player=player_id):
        compute_standing(entrant).save()
        hub.publish_on_commit(Topic.COMPETITION, tournament.id)


def repair_standings(tournament_id: str) -> Iterator[str]:
    """Compute each entrant's standing again, and say whose was wrong."""
    tournament = Tournament.objects.get(pk=tournament_id)
    for entrant in tournament.entrants.select_related("standing"):
        stored = getattr(entrant, "standing", None)
        if stored is None or _totals(stored) != _totals(compute_standing(entrant)):
            key = f"{tournament_id}:{entrant.player_id}"
            was_waiting = waiting(UPDATE_STANDING).filter(key=key).exists()
            with short_transaction():
                update_standing(tournament, entrant.player_id)
            if stored and not was_waiting:
                yield f"The standing of player {entrant.player_id} in {tournament_id} was wrong"


def compute_standing(entrant: Entrant) -> Standing:
    """Add up one entrant's results into an unsaved row. It reads nobody else's."""
    own = Result.objects.filter(game__tournament_game__entrant=entrant)
    not_counted = is_removed() | Q(game__stopped__cause=StopCause.CANCELLED)
    results = list(
        own.annotate(
            number=F("game__tournament_game__number"), held=is_held(), removed=not_counted
        ).order_by("number")
    )
    games = [
        Played(
            _outcome(result, held=result.held, removed=result.removed),
            result.time_ms,
            result.moves,
            result.score,
            result.finished_at,
        )
        for result in results
    ]
    totals = tally(games, entrant.tournament.rank_by or ARENA)
    cells = [
        GameCell(
            number=result.number,
            game=result.game_id,
            outcome=game.outcome,
            time_ms=game.time_ms,
            moves=game.moves,
            points=points,
        )
        for result, game, points in zip(results, games, totals.points, strict=True)
    ]
    return Standing(
        entrant=entrant,
        **totals._asdict() | {"points": sum(totals.points)},
        cells=cells,
        held=any(game.outcome is GameOutcome.HELD for game in games),
        unranked=in_force(Action.UNRANK).filter(player_id=entrant.player_id).exists(),
    )


def _outcome(result: Result, *, held: bool, removed: bool) -> GameOutcome:
    if removed:
        return GameOutcome.REMOVED
    if held:
        return GameOutcome.HELD
    return GameOutcome.WON if result.won else GameOutcome.LOST
