"""Moving a tournament's close and its games' deadlines, for its organiser or after an outage."""

from django.db.models import Exists, OuterRef

from games.infra.pubsub import Topic, hub
from games.log import Status
from games.outages.models import Outage
from games.store.models import Game
from games.tournaments.models import Entrant, Tournament


def update_deadlines(tournament: Tournament) -> None:
    """Give its running games the deadlines that its close and the outages so far lead to."""
    outages = list(Outage.objects.filter(ended_at__gt=tournament.opens_at).order_by("ended_at"))
    moved = []
    for game in tournament.games.filter(snapshot__status=Status.PLAYING):
        deadline = tournament.deadline_of_game(game.started_at, outages)
        if deadline != game.fixed_deadline:
            game.fixed_deadline = deadline
            moved.append(game)
    Game.objects.bulk_update(moved, ["fixed_deadline"], batch_size=100)


def put_off_deadlines(outage: Outage, **_: object) -> None:
    """One that nobody has entered closes as planned. A series' next event opens on time."""
    affected = Tournament.objects.filter(
        Exists(Entrant.objects.filter(tournament=OuterRef("pk"))),
        opens_at__lte=outage.reconnected_at,
        closes_at__gt=outage.began_at,
        cancelled=False,
    )
    for tournament in affected.select_for_update(no_key=True):
        if outage.covers(tournament.closes_at):
            tournament.closes_at = outage.put_off(tournament.closes_at, tournament.opens_at)
            tournament.revision += 1
            tournament.save()
            hub.publish_on_commit(Topic.COMPETITION, tournament.id)
        update_deadlines(tournament)
