"""Keeping each entrant's standing in sync with their results and the rulings on them."""

from django.db import transaction
from django.db.models import F

from games.infra.db_threads import log_and_continue
from games.infra.pubsub import Topic, hub
from games.tournaments.models import Entrant
from leaderboards.moderation.effects import in_force, is_held, is_removed
from leaderboards.moderation.models import Action
from leaderboards.results.models import Result
from leaderboards.scoring.tournaments import GameOutcome, Played, tally_arena, tally_set
from leaderboards.tournaments.models import GameCell, Standing

_BATCH_SIZE = 100


def update_stale_standings() -> bool:
    """Update one batch, and return whether there were any. Safe in several processes at once."""
    updated = False
    for entrant in Entrant.objects.filter(stale=True).select_related("tournament")[:_BATCH_SIZE]:
        with log_and_continue(f"update the standing of entrant {entrant.pk}"):
            _update(entrant)
            updated = True
    return updated


def mark_all_standings_stale() -> None:
    Entrant.objects.update(stale=True)


def compute_standing(entrant: Entrant) -> Standing:
    """Unsaved. It reads this entrant's results only, however many entrants there are."""
    own = Result.objects.filter(game__tournament_game__entrant=entrant)
    results = list(
        own.annotate(
            number=F("game__tournament_game__number"), held=is_held(), removed=is_removed()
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
    tournament = entrant.tournament
    tally = tally_arena(games) if tournament.is_arena else tally_set(games, tournament.rank_by)
    cells = [
        GameCell(
            number=result.number,
            game=result.game_id,
            outcome=game.outcome,
            time_ms=game.time_ms,
            moves=game.moves,
            points=points,
        )
        for result, game, points in zip(results, games, tally.points, strict=True)
    ]
    return Standing(
        entrant=entrant,
        **tally._asdict() | {"points": sum(tally.points)},
        cells=cells,
        held=any(game.outcome is GameOutcome.HELD for game in games),
        unranked=in_force(Action.UNRANK).filter(player_id=entrant.player_id).exists(),
    )


@transaction.atomic
def _update(entrant: Entrant) -> None:
    # This locks the row. A change that commits later waits for it, and marks the row stale again.
    if Entrant.objects.filter(pk=entrant.pk, stale=True).update(stale=False):
        compute_standing(entrant).save()
        hub.publish_on_commit(Topic.TOURNAMENT, entrant.tournament_id)


def _outcome(result: Result, *, held: bool, removed: bool) -> GameOutcome:
    if removed:
        return GameOutcome.REMOVED
    if held:
        return GameOutcome.HELD
    return GameOutcome.WON if result.won else GameOutcome.LOST
