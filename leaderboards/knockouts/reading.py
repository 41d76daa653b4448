"""Reading a knockout's champion, and what its open pages should show."""

from collections.abc import Sequence

from django.db.models import F, Q

from games.competitions.models import Removal
from games.knockouts.access import started_races
from games.knockouts.models import Knockout, Leg, Match
from games.players.models import Player
from leaderboards.moderation.effects import in_force
from leaderboards.moderation.models import Action


def champions_of(knockouts: Sequence[Knockout]) -> dict[Knockout, Player | None]:
    """A final between two players who have both dropped out gives none."""
    ids = [one.id for one in knockouts if not one.cancelled]
    finals = Match.objects.filter(knockout__in=ids, round=F("knockout__rounds"))
    stayed = Q(winner__out_from=None) | Q(winner__out_from__gt=F("round"))
    removals = Removal.objects.filter(competition__in=ids)
    disqualified = set(removals.values_list("competition", "player"))
    won = finals.filter(stayed).exclude(
        winner__player__in=in_force(Action.UNRANK).filter(player__isnull=False).values("player")
    )
    champions = {
        final.knockout_id: final.winner.player
        for final in won.select_related("winner__player")
        if final.winner and (final.knockout_id, final.winner.player_id) not in disqualified
    }
    return {one: champions.get(one.id) for one in knockouts}


def disqualified_by_match(knockout: Knockout, matches: Sequence[Match]) -> dict[Match, set[str]]:
    """Players' ids. It is `verdicts.disqualified_in` for a whole bracket, in one query."""
    legs = Leg.objects.filter(match__knockout=knockout, dropped=False).values("competition")
    removals = Removal.objects.filter(Q(competition=knockout) | Q(competition__in=legs))
    found = list(removals.values_list("competition__leg__match", "player"))
    return {
        match: {player for match_id, player in found if match_id in (None, match.pk)}
        for match in matches
    }


def number_on_air(knockout: Knockout) -> int | None:
    """Of the undecided live matches: one that is racing, the last that did, or the earliest."""
    waiting = knockout.matches.filter(live=True, winner=None, legs__dropped=False)
    started = started_races(knockout).filter(leg__match__in=waiting, leg__dropped=False)
    latest = started.order_by(F("result__ended_at").desc(nulls_first=True), "-starts_at")
    number = latest.values_list("leg__match__number", flat=True).first()
    return number or waiting.order_by("number").values_list("number", flat=True).first()


def version_of(knockout: Knockout) -> str:
    """It changes with the bracket, and with the match that is on air."""
    return f"{knockout.revision}.{started_races(knockout).count()}"
