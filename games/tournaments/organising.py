"""Making a tournament, and what its organisers can do."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs import membership
from games.infra.pubsub import Topic, hub
from games.log import Status
from games.log.fields import is_id
from games.play.lifecycle import close_game
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, gettext_noop
from games.store.models import Game, Snapshot
from games.tournaments import drafts, schedule
from games.tournaments.drafts import Draft
from games.tournaments.entering import lock, require_not_over
from games.tournaments.finding import can_organise
from games.tournaments.models import Series, Terms, Tournament, TournamentPhase
from games.tournaments.series import upcoming_events

MAX_UNFINISHED_PER_ORGANISER = 50

_NEW_TOURNAMENTS = RateLimit(
    "tournaments",
    "200/hour",
    gettext_noop("This IP address has made 200 tournaments in an hour — try again later"),
)


def create(organiser: Player, ip_address: str, draft: Draft) -> Tournament:
    membership.require_guests_allowed(organiser)
    if draft.club:
        membership.require_organiser(draft.club, organiser)
    tournament = Tournament(organiser=organiser)
    draft.apply_to(tournament)
    _NEW_TOURNAMENTS.check(ip_address)
    with transaction.atomic():
        # Lock the player, so that simultaneous requests cannot pass the limit together.
        Player.objects.select_for_update(no_key=True).get(pk=organiser.pk)
        unfinished = Tournament.objects.filter(organiser=organiser, closes_at__gt=timezone.now())
        if unfinished.count() >= MAX_UNFINISHED_PER_ORGANISER:
            raise Refusal(
                "too_many",
                gettext_noop("You can organise at most %(max)d unfinished tournaments at a time"),
                max=MAX_UNFINISHED_PER_ORGANISER,
            )
        _update_series(tournament, draft, moved=True)
        _save(tournament)
    _NEW_TOURNAMENTS.count(ip_address)
    return tournament


@transaction.atomic
def edit(tournament: Tournament, organiser: Player, draft: Draft) -> None:
    """Only before it opens. In a series, the events that follow change too."""
    _lock_for(tournament, organiser)
    if tournament.phase is not TournamentPhase.SCHEDULED:
        raise Refusal(
            "already_open", gettext_noop("This tournament has opened, so it can only be extended")
        )
    if draft.club != tournament.club:
        raise Malformed(gettext_noop("A tournament cannot be moved to or from a club"))
    before = Draft.of(tournament)
    draft.apply_to(tournament)
    if not tournament.allows_bots:
        tournament.entrants.filter(player__is_bot=True).delete()
    _update_series(tournament, draft, moved=_timing(before) != _timing(draft))
    _save(tournament)


@transaction.atomic
def extend(tournament: Tournament, organiser: Player, closes_at: datetime) -> None:
    """Running games get the extra time too."""
    _lock_for(tournament, organiser)
    if closes_at <= tournament.closes_at:
        raise Malformed(gettext_noop("The new closing time must be later than the present one"))
    drafts.check_length(tournament, closes_at - tournament.opens_at)
    tournament.closes_at = closes_at
    _save(tournament)
    for game in _running_games(Q(tournament_game__entrant__tournament=tournament)):
        deadline = tournament.deadline_of_game(game.started_at)
        Game.objects.filter(pk=game.pk).update(fixed_deadline=deadline)
        Snapshot.objects.filter(game=game).update(deadline=deadline)


def cancel(tournament: Tournament, organiser: Player) -> None:
    """It closes at once and has no winner. A series goes on with its next event."""
    with transaction.atomic():
        _lock_for(tournament, organiser)
        _close_early(tournament)
    _end_games(Q(tournament_game__entrant__tournament=tournament))


def set_removed(
    tournament: Tournament, organiser: Player, player_id: str, *, removed: bool
) -> None:
    """Take an entrant out of the standings and end their game, or let them back in."""
    with transaction.atomic():
        _lock_for(tournament, organiser)
        entrants = tournament.entrants.filter(player=player_id if is_id(player_id) else "")
        if (entrant := entrants.first()) is None:
            raise Refusal("not_found", gettext_noop("That player has not entered this tournament"))
        tournament.entrants.filter(pk=entrant.pk).update(removed=removed)
        hub.publish_on_commit(Topic.TOURNAMENT, tournament.id)
    if removed:
        _end_games(Q(tournament_game__entrant=entrant))


@transaction.atomic
def stop_series(series: Series) -> None:
    """Its upcoming event is cancelled, and a running one goes on. Check the caller first."""
    Series.objects.filter(pk=series.pk).update(stopped=True)
    for event in upcoming_events(series).select_for_update(no_key=True):
        _close_early(event)


@transaction.atomic
def reschedule_series(series: Series) -> None:
    """Replace its upcoming event, after an admin has changed the series. A running one goes on."""
    for event in upcoming_events(series).select_for_update(no_key=True):
        _close_early(event)
    # A cancelled event's times are those of its cancellation.
    latest = series.events.filter(cancelled=False).order_by("opens_at").last()
    # Windows that opened before now are left out, or they would overlap the running event.
    running = latest is not None and latest.phase is TournamentPhase.RUNNING
    last_opens_at = timezone.now() if running else latest and latest.opens_at
    Series.objects.filter(pk=series.pk).update(last_opens_at=last_opens_at)


def require_organiser(terms: Terms, player: Player | None) -> None:
    if not can_organise(terms, player):
        raise Refusal("not_organiser", gettext_noop("Only the tournament's organiser can do that"))


def stop_own_series(player: Player) -> None:
    """For a player who is leaving the site. A club's series stays with its other organisers."""
    for series in Series.objects.filter(organiser=player, club=None, stopped=False):
        stop_series(series)


def _update_series(tournament: Tournament, draft: Draft, *, moved: bool) -> None:
    """Make, change or stop the series that repeats this tournament."""
    if draft.repeat is None:
        Series.objects.filter(pk=tournament.series_id).update(stopped=True)
        return
    series = tournament.series or Series()
    if not series.former_name:
        series.name = tournament.name
    for field, value in tournament.terms().items():
        setattr(series, field, value)
    series.repeat, series.time_zone, series.stopped = draft.repeat, draft.time_zone, False
    # Otherwise a series on the 31st would move to the 30th when its April event is renamed.
    if moved:
        schedule.anchor(series, drafts.window_of(tournament))
    drafts.check_series(series)
    series.save()
    tournament.series = series


def _timing(draft: Draft) -> object:
    return draft.opens_at, draft.closes_at, draft.repeat, draft.time_zone, draft.format


def _close_early(tournament: Tournament) -> None:
    if tournament.phase is TournamentPhase.SCHEDULED:
        # The club was never told of it, so there is nothing to take back.
        tournament.announced = TournamentPhase.FINISHED
    tournament.cancelled, tournament.closes_at = True, timezone.now()
    tournament.opens_at = min(tournament.opens_at, tournament.closes_at)
    _save(tournament)


def _lock_for(tournament: Tournament, organiser: Player) -> None:
    lock(tournament)
    require_organiser(tournament, organiser)
    require_not_over(tournament)


def _save(tournament: Tournament) -> None:
    tournament.save()
    hub.publish_on_commit(Topic.TOURNAMENT, tournament.id)


def _running_games(which: Q) -> QuerySet[Game]:
    # In the order in which the writer locks snapshots, so that the two cannot deadlock.
    return Game.objects.filter(which, snapshot__status=Status.PLAYING).order_by("id")


def _end_games(which: Q) -> None:
    for game in _running_games(which):
        with transaction.atomic():
            close_game(game)
