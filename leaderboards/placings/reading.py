"""Reading placings."""

from collections.abc import Sequence

from django.db.models import QuerySet

from games.competitions.access import AnyCompetition, listed_for
from games.competitions.models import Competition
from games.players.models import Player
from leaderboards.placings.models import Placing


def winners_of(
    competitions: Sequence[AnyCompetition], *, only_final: bool = False
) -> dict[AnyCompetition, list[Player]]:
    """In one query. Several players can share the first rank."""
    firsts = Placing.objects.filter(competition__in=competitions, rank=1, scored=True)
    if only_final:
        firsts = firsts.filter(final=True)
    placings = list(firsts.select_related("player").order_by("pk"))
    return {
        competition: [one.player for one in placings if one.competition_id == competition.id]
        for competition in competitions
    }


def placings_of(
    player: Player, viewer: Player | None, model: type[Competition]
) -> QuerySet[Placing]:
    """In the competitions of one kind that the viewer may find, the latest first, without parts."""
    own = Competition.objects.filter(
        placings__player=player, kind=model._meta.model_name, part_of=None
    )
    placings = player.placings.filter(competition__in=listed_for(viewer, own))
    with_kind = placings.select_related(f"competition__{model._meta.model_name}")
    return with_kind.order_by("-competition__closes_at", "pk")
