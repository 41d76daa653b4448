"""Loading and listing knockouts and their matches for a viewer."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Prefetch, QuerySet

from games.competitions import access
from games.knockouts.models import Knockout, Leg, Match
from games.players.models import Player
from games.races.models import Race
from games.refusal import Refusal, gettext_noop

_SEEDS = "upper__player", "lower__player", "winner__player"


def find_knockout(knockout_id: str, viewer: Player | None) -> Knockout:
    """Raises `not_found` for one that is hidden from the viewer, just as for an unknown one."""
    return access.find(Knockout.objects.all(), knockout_id, viewer)


def find_knockout_to_judge(knockout_id: str, viewer: Player | None) -> Knockout:
    return access.find_to_judge(Knockout.objects.all(), knockout_id, viewer)


def listed_knockouts(viewer: Player | None) -> QuerySet[Knockout]:
    """The latest to open first, without the cancelled."""
    listed = access.listed_for(viewer, Knockout.objects.filter(kind="knockout", cancelled=False))
    return listed.order_by("-opens_at", "pk")


def find_match(knockout: Knockout, number: int) -> Match:
    if 0 < number < 1 << knockout.rounds:
        return knockout.matches.select_related(*_SEEDS, "awarded_by").get(number=number)
    raise Refusal("not_found", gettext_noop("This knockout has no such match"))


def matches_of(knockouts: Sequence[Knockout]) -> dict[Knockout, list[tuple[Match, Leg | None]]]:
    """In their order, each with its latest leg. It makes two queries."""
    by_id, found = {one.id: one for one in knockouts}, defaultdict(list)
    legs = Leg.objects.filter(dropped=False).select_related("competition").order_by("pk")
    matches = Match.objects.filter(knockout__in=by_id).select_related(*_SEEDS).order_by("number")
    for match in matches.prefetch_related(Prefetch("legs", legs)):
        match.knockout = by_id[match.knockout_id]
        found[match.knockout].append((match, [None, *match.legs.all()][-1]))
    return found


def started_races(knockout: Knockout) -> QuerySet[Race]:
    """Those whose countdown has begun."""
    return Race.objects.filter(part_of=knockout, starts_at__isnull=False, called_off="")
