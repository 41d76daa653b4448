"""Queueing what follows from a change to a knockout. `leaderboards.knockouts` does the work."""

from django.db.models import F

from games.competitions.models import Competition
from games.infra.pubsub import Topic, hub
from games.jobs.queue import enqueue
from games.knockouts.models import Knockout, Match

ADVANCE = "advance_knockout"
"""Its key is the knockout's id. Its detail is a match's number, if only that one has changed."""
OPEN = "open_knockout"
"""Its key is the knockout's id."""


def queue_match(match: Match) -> None:
    enqueue(ADVANCE, match.knockout_id, detail=str(match.number))


def queue_competition(competition: Competition, **_: object) -> None:
    """For a competition of any kind, whose results have changed."""
    if isinstance(competition, Knockout):
        enqueue(ADVANCE, competition.id)
    elif competition.match_url:
        queue_match(competition.leg.match)


def queue_live_matches(**_: object) -> None:
    """An outage may have called off a race, which then has no result to set anything going."""
    unfinished = Knockout.objects.filter(kind="knockout", closes_at=None)
    for match in Match.objects.filter(knockout__in=unfinished, live=True, winner=None):
        queue_match(match)


def show_change(knockout_id: str) -> None:
    """Open pages fetch the bracket again."""
    Competition.objects.filter(pk=knockout_id).update(revision=F("revision") + 1)
    hub.publish_on_commit(Topic.COMPETITION, knockout_id)
