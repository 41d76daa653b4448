"""Making a tournament, and what its organisers can do."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.clubs import membership
from games.competitions.access import can_organise
from games.competitions.activities import MOVED, tell, tell_removed
from games.competitions.admission import require_qualified
from games.competitions.entry import stop_games
from games.competitions.models import Organised, StopCause
from games.infra.pubsub import Topic, hub
from games.players.locking import lock_player
from games.players.models import Player
from games.players.rate_limits import RateLimit
from games.refusal import Malformed, Refusal, gettext_noop, refusal_from
from games.tournaments import drafts, schedule, timetable
from games.tournaments.deadlines import update_deadlines
from games.tournaments.drafts import Draft
from games.tournaments.entering import lock, require_not_over
from games.tournaments.models import Series, Tournament, TournamentPhase, Window, copy_settings
from games.tournaments.series import require_no_overlap, schedule_next_edition, upcoming_editions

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
        lock_player(organiser.pk)
        unfinished = Tournament.objects.filter(
            kind="tournament", part_of=None, organiser=organiser, closes_at__gt=timezone.now()
        )
        if unfinished.count() >= MAX_UNFINISHED_PER_ORGANISER:
            raise Refusal(
                "too_many",
                gettext_noop("You can organise at most %(max)d unfinished tournaments at a time"),
                max=MAX_UNFINISHED_PER_ORGANISER,
            )
        _update_series(tournament, draft, before=None)
        _save(tournament)
        timetable.plan(tournament)
    _NEW_TOURNAMENTS.count(ip_address)
    return tournament


@transaction.atomic
def edit(tournament: Tournament, organiser: Player, draft: Draft) -> None:
    """Only before it opens. In a series, the editions that follow change too."""
    _lock_for(tournament, organiser)
    if tournament.phase is not TournamentPhase.SCHEDULED:
        raise Refusal(
            "already_open", gettext_noop("This tournament has opened, so it can only be extended")
        )
    if draft.club != tournament.club:
        raise Malformed(gettext_noop("A tournament cannot be moved to or from a club"))
    before = Draft.of(tournament)
    draft.apply_to(tournament)
    _drop_barred_entrants(tournament)
    _update_series(tournament, draft, before)
    _save(tournament)
    timetable.plan(tournament)
    if (before.opens_at, before.closes_at) != tournament.planned_window:
        tell(tournament, MOVED)


@transaction.atomic
def extend(tournament: Tournament, organiser: Player, closes_at: datetime) -> None:
    """Running games get the extra time too."""
    _lock_for(tournament, organiser)
    if closes_at <= tournament.closes_at:
        raise Malformed(gettext_noop("The new closing time must be later than the present one"))
    drafts.check_length(tournament, closes_at - tournament.opens_at)
    tournament.closes_at = closes_at
    require_no_overlap(tournament)
    reschedule(tournament, Window(tournament.opens_at, closes_at))


def reschedule(tournament: Tournament, window: Window, *, announce: bool = True) -> None:
    """Hold its lock, and check the caller and the window first."""
    was_scheduled = tournament.phase is TournamentPhase.SCHEDULED
    tournament.opens_at, tournament.closes_at = window
    _save(tournament)
    if was_scheduled:
        timetable.plan(tournament)
    else:
        update_deadlines(tournament)
        timetable.plan_close(tournament)
    if announce:
        tell(tournament, MOVED)


def cancel(tournament: Tournament, organiser: Player) -> None:
    """It closes at once and has no winner. A series goes on with its next edition."""
    with transaction.atomic():
        _lock_for(tournament, organiser)
        close_early(tournament)
        if tournament.series_id:
            schedule_next_edition(tournament.series_id)
    stop_games(tournament.games.all(), StopCause.CANCELLED)


@transaction.atomic
def stop_series(series: Series) -> None:
    """Its upcoming edition is cancelled, and a running one goes on. Check the caller first."""
    Series.objects.filter(pk=series.pk).update(stopped=True)
    for edition in upcoming_editions(series).select_for_update(no_key=True):
        close_early(edition)


@transaction.atomic
def apply_series(series: Series) -> None:
    """After an admin's change: bring its upcoming edition in line, with its entrants still in it.

    A running edition goes on as it is.
    """
    if series.stopped:
        stop_series(series)
        return
    now = timezone.now()
    running = series.editions.filter(opens_at__lte=now, closes_at__gt=now)
    free_from = running.aggregate(end=Max("closes_at", default=now))["end"]
    windows = (window for window in schedule.windows(series) if window.opens_at >= free_from)
    series.last_opens_at = now
    for edition in upcoming_editions(series).select_for_update(no_key=True).order_by("opens_at"):
        copy_settings(series, edition)
        edition.name = edition.name if edition.former_name else series.name
        if (window := next(windows)) != edition.planned_window:
            tell(edition, MOVED)
        edition.opens_at, edition.closes_at = window
        series.last_opens_at = edition.opens_at
        _drop_barred_entrants(edition)
        _save(edition)
        timetable.plan(edition)
    series.save(update_fields=["last_opens_at"])
    schedule_next_edition(series.id)


def require_organiser(organised: Organised, player: Player | None) -> None:
    if not can_organise(organised, player):
        raise Refusal("not_organiser", gettext_noop("Only this event’s organiser can do that"))


def require_can_change(tournament: Tournament, player: Player) -> None:
    require_organiser(tournament, player)
    require_not_over(tournament)
    if whole := tournament.whole:
        raise Refusal(
            "not_allowed",
            gettext_noop("This is a part of %(name)s, so change it there"),
            name=whole.title,
        )


def stop_own_series(player: Player) -> None:
    """For a player who is leaving the site. A club's series stays with its other organisers."""
    for series in Series.objects.filter(organiser=player, club=None, stopped=False):
        stop_series(series)


def _update_series(tournament: Tournament, draft: Draft, before: Draft | None) -> None:
    """Make, change or stop the series that repeats this tournament."""
    if draft.repeat is None:
        Series.objects.filter(pk=tournament.series_id).update(stopped=True)
        return
    series = tournament.series or Series()
    if not series.former_name:
        series.name = tournament.name
    copy_settings(tournament, series)
    series.repeat, series.time_zone, series.stopped = draft.repeat, draft.time_zone, False
    same_calendar = before and (before.repeat, before.time_zone) == (draft.repeat, draft.time_zone)
    was = Window(before.opens_at, before.closes_at) if before and before.opens_at else None
    schedule.anchor(series, tournament.planned_window, was if same_calendar else None)
    drafts.check_series(series)
    series.save()
    tournament.series = series
    # An outage can put off the previous close, which must not stop an edit of anything else.
    if was != tournament.planned_window or not same_calendar:
        require_no_overlap(tournament)


def close_early(tournament: Tournament, *, announce: bool = True) -> None:
    """Cancel it. Hold its lock, check the caller first, and stop its games afterwards."""
    (timetable.call_off if announce else timetable.cancel_jobs)(tournament)
    tournament.planned_opens_at, tournament.planned_closes_at = tournament.planned_window
    tournament.cancelled, tournament.closes_at = True, timezone.now()
    tournament.opens_at = min(tournament.opens_at, tournament.closes_at)
    _save(tournament)


def _lock_for(tournament: Tournament, organiser: Player) -> None:
    lock(tournament)
    require_can_change(tournament, organiser)


def _drop_barred_entrants(tournament: Tournament) -> None:
    if not tournament.allows_bots:
        tournament.entrants.filter(player__is_bot=True).delete()
    entrants = tournament.entrants.select_related("player").filter(removed=False)
    if barred := [
        one.player_id for one in entrants if refusal_from(require_qualified, tournament, one.player)
    ]:
        tournament.entrants.filter(player__in=barred).delete()
        tell_removed(tournament, *barred)


def _save(tournament: Tournament) -> None:
    tournament.revision += 1
    tournament.save()
    hub.publish_on_commit(Topic.COMPETITION, tournament.id)
