"""Opening and ending the sets and races in which a match is played. Hold the knockout's lock."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.competitions.entry import stop_games
from games.competitions.models import Admits, StopCause
from games.infra.pubsub import Topic, hub
from games.knockouts.models import Leg, Match
from games.races.models import CalledOff, Race
from games.races.state import lock_race
from games.tournaments import entering, organising, timetable
from games.tournaments.deals import draw_ahead
from games.tournaments.drafts import any_deals
from games.tournaments.models import Format, RankBy, Tournament, TournamentPhase

# Long enough for a seated player to count as away until they open the room.
_LAST_SEEN = timedelta(minutes=1)


def open_set(match: Match, deals: int) -> Leg:
    """It has no organiser of its own, whom its list of players would let in too."""
    now = timezone.now()
    made = Tournament.objects.create(
        **_terms(match),
        format=Format.SET,
        rank_by=RankBy.TIME,
        plan=any_deals(deals),
        blind=True,
        opens_at=now,
        closes_at=now + timedelta(seconds=match.knockout.round_length_s),
    )
    for player_id in match.player_ids:
        made.entrants.create(player_id=player_id)
    timetable.plan_close(made)
    draw_ahead(made, 1)
    return match.legs.create(competition=made)


def add_deal(tournament: Tournament) -> None:
    tournament.plan = [*tournament.plan, *any_deals(1)]
    tournament.revision += 1
    tournament.save()
    draw_ahead(tournament, tournament.last_number)
    hub.publish_on_commit(Topic.COMPETITION, tournament.id)


def open_race(match: Match, deal: int, after: Race | None) -> Leg:
    """Those who are in the room of the race before are taken on to this one, as to a rematch."""
    host_id = match.knockout.organiser_id
    race = Race.objects.create(
        **_terms(match), deal=deal, organiser_id=host_id, host_plays=host_id in match.player_ids
    )
    earlier = {one.player_id: one for one in after.racers.all()} if after else {}
    for player_id in match.player_ids:
        was = earlier.get(player_id)
        race.racers.create(
            player_id=player_id,
            ready=True,
            autoplay=was is None or was.autoplay,
            joined_by_api=was is not None and was.joined_by_api,
            disconnected=was is None or not was.joined_by_api,
            seen_at=timezone.now() - _LAST_SEEN,
        )
    if after:
        Race.objects.filter(pk=after.pk).update(rematch=race)
        hub.publish_on_commit(Topic.COMPETITION, after.id)
    return match.legs.create(competition=race)


def lock_legs(match: Match) -> list[Leg]:
    """No game of the match can start until this transaction ends."""
    legs = list(match.current_legs())
    for leg in legs[-1:]:
        part = leg.part
        part.refresh_from_db(from_queryset=type(part).objects.select_for_update(no_key=True))
    return legs


def has_begun(match: Match) -> bool:
    """Whether one of its players has been dealt a game. The answer holds for this transaction."""
    return any(leg.competition.games.exists() for leg in lock_legs(match))


def end(leg: Leg, *, cancelled: bool = False) -> None:
    """If it is still open. A game that this ends counts as no loss."""
    part = leg.part
    if isinstance(part, Tournament):
        entering.lock(part)
        if part.phase is TournamentPhase.FINISHED:
            return
        (organising.close_early if cancelled else timetable.close_now)(part)
    else:
        race_state = lock_race(part.id)
        if race_state.ended_at:
            return
        if not race_state.race.dealt:
            _call_off(race_state.race)
    leg.cut_short = True
    leg.save(update_fields=["cut_short"])
    stop_games(part.games.all(), StopCause.CANCELLED)


def drop_all(match: Match) -> None:
    """None of the match's games so far will count for it."""
    for leg in match.current_legs():
        end(leg, cancelled=True)
    match.legs.update(dropped=True)


def _call_off(race: Race) -> None:
    race.racers.all().delete()
    race.starts_at, race.dealt, race.called_off = timezone.now(), True, CalledOff.TOO_FEW
    race.save()
    hub.publish_on_commit(Topic.COMPETITION, race.id)


def _terms(match: Match) -> dict[str, Any]:
    """A leg has no name, so that none is left behind when a moderator renames its knockout."""
    knockout = match.knockout
    return {
        "part_of": knockout,
        "club_id": knockout.club_id,
        "admits": Admits.NAMED,
        "named": match.player_ids,
        "allows_bots": True,
        "listed": False,
    }
