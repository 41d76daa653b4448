from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from games.refusal import Malformed
from games.tournaments import entering, organising
from games.tournaments.access import cancelled_for, listed_tournaments
from games.tournaments.drafts import Draft
from games.tournaments.models import Format, Repeat, Series, Tournament, TournamentDeal, Window
from games.tournaments.schedule import anchor, windows
from games.tournaments.series import create_site_series, schedule_editions, upcoming_editions
from leaderboards.privacy.erasing import erase
from tests.support.tournaments import in_seconds, new_set, site_arena

BERLIN = ZoneInfo("Europe/Berlin")
DAY = 24 * 3600


def in_utc(repeat, opens, closes, count, kind=Format.SET):
    """The first windows of a series that starts with these times in Berlin."""
    series = Series(format=kind, repeat=repeat, time_zone=BERLIN.key)
    first = (datetime.fromisoformat(at).replace(tzinfo=BERLIN) for at in (opens, closes))
    anchor(series, Window(*(at.astimezone(UTC) for at in first)), None)
    return [
        f"{opens_at:%m-%d %H:%M} to {closes_at:%m-%d %H:%M}"
        for opens_at, closes_at in islice(windows(series), count)
    ]


def test_a_weekend_keeps_its_local_times_when_the_clocks_go_forward():
    assert in_utc(Repeat.WEEKLY, "2027-03-19 18:00", "2027-03-21 22:00", 3) == [
        "03-19 17:00 to 03-21 21:00",
        "03-26 17:00 to 03-28 20:00",
        "04-02 16:00 to 04-04 20:00",
    ]


def test_an_arena_runs_once_and_for_its_length_in_a_skipped_or_repeated_hour():
    assert in_utc(Repeat.DAILY, "2027-03-27 02:30", "2027-03-27 03:30", 3, Format.ARENA) == [
        "03-27 01:30 to 03-27 02:30",
        "03-28 01:30 to 03-28 02:30",
        "03-29 00:30 to 03-29 01:30",
    ]
    assert in_utc(Repeat.DAILY, "2027-10-30 02:30", "2027-10-30 03:30", 3, Format.ARENA) == [
        "10-30 00:30 to 10-30 01:30",
        "10-31 00:30 to 10-31 01:30",
        "11-01 01:30 to 11-01 02:30",
    ]


def test_a_monthly_series_returns_to_the_31st_and_its_events_never_overlap():
    assert in_utc(Repeat.MONTHLY, "2026-12-31 12:00", "2027-01-30 12:00", 3) == [
        "12-31 11:00 to 01-30 11:00",
        "01-31 11:00 to 02-28 11:00",
        "02-28 11:00 to 03-30 10:00",
    ]


@pytest.fixture
def first(ann):
    return new_set(ann, repeat=Repeat.DAILY, blind=True)


def upcoming(first):
    schedule_editions()
    schedule_editions()
    return list(upcoming_editions(first.series))


def test_a_series_has_one_upcoming_event_and_skips_those_that_an_outage_covered(first, later):
    (second,) = upcoming(first)
    assert replace(Draft.of(second), **first.planned_window._asdict()) == Draft.of(first)
    assert second.opens_at - first.opens_at == timedelta(days=1)
    later(5 * DAY + 60)
    upcoming(first)
    days = [(one.opens_at - first.opens_at).days for one in Tournament.objects.order_by("opens_at")]
    assert days == [0, 1, 5, 6]


def test_cancelling_one_event_skips_it_and_editing_one_changes_those_that_follow(first, ann, later):
    (second,) = upcoming(first)
    organising.cancel(second, ann)
    # At once, or the series could not be joined or edited until the cancelled one's time.
    (third,) = upcoming_editions(first.series)
    assert third.opens_at - first.opens_at == timedelta(days=2)
    later(DAY + 60)
    assert upcoming(first) == [third]
    changes = {"name": "Evening cup", "opens_at": in_seconds(600), "closes_at": in_seconds(900)}
    organising.edit(third, ann, Draft(**vars(Draft.of(third)) | changes))
    later(601)
    (fourth,) = upcoming(first)
    assert (fourth.name, fourth.closes_at - third.closes_at) == ("Evening cup", timedelta(days=1))


@pytest.mark.parametrize("change", ["closes_at", "opens_at", "name"])
def test_an_edit_in_february_leaves_a_series_on_the_31st(ann, time_machine, change):
    time_machine.move_to(opens_at := datetime(2027, 1, 31, 12, tzinfo=UTC), tick=False)
    january = new_set(ann, repeat=Repeat.MONTHLY, closes_at=opens_at + timedelta(days=2))
    (february,) = upcoming(january)
    draft = Draft.of(february)
    value = "Evening cup" if change == "name" else getattr(draft, change) + timedelta(hours=1)
    organising.edit(february, ann, replace(draft, **{change: value}))
    time_machine.move_to(february.opens_at)
    (march,) = upcoming(january)
    assert (february.opens_at.day, march.opens_at.day) == (28, 31)
    assert march.opens_at.time() == february.opens_at.time()
    assert march.closes_at - march.opens_at == february.closes_at - february.opens_at


@pytest.mark.parametrize("next_is_made", [True, False])
def test_an_extension_stops_at_the_next_event(first, ann, next_is_made):
    if next_is_made:
        upcoming(first)
    next_opening = first.opens_at + timedelta(days=1)
    with pytest.raises(Malformed, match="must close by the time its next event opens"):
        organising.extend(first, ann, next_opening + timedelta(minutes=1))
    organising.extend(first, ann, next_opening)
    assert Tournament.objects.get(pk=first.pk).closes_at == next_opening


def test_an_event_cannot_be_moved_into_the_one_before(first, ann):
    (second,) = upcoming(first)
    with pytest.raises(Malformed, match="previous event has closed"):
        organising.edit(
            second,
            ann,
            replace(Draft.of(second), opens_at=in_seconds(600), closes_at=in_seconds(7200)),
        )


def test_changing_one_of_the_sites_series_keeps_its_entrants(ann, time_machine):
    time_machine.move_to(datetime(2027, 1, 6, 12, tzinfo=UTC))
    arenas = site_arena()
    schedule_editions()
    entering.join(event := arenas.editions.get(), ann)
    arenas.local_time, arenas.strict = time(20), True
    arenas.save()
    organising.apply_series(arenas)
    schedule_editions()
    changed = arenas.editions.get()
    assert (changed.id, changed.opens_at.hour, changed.strict) == (event.id, 20, True)
    assert changed.entrants.get().player == ann

    arenas.stopped = True
    organising.apply_series(arenas)
    assert (list(cancelled_for(ann)), list(cancelled_for(None))) == ([event], [])
    time_machine.move_to(changed.closes_at)
    assert not cancelled_for(ann)


def test_a_series_stops_when_its_organiser_is_erased(first, ann, later):
    upcoming(first)
    erase(ann)
    assert list(listed_tournaments(None)) == [first]
    later(DAY + 60)
    assert upcoming(first) == []


def test_a_moderators_closing_of_an_event_pauses_its_series(first):
    Tournament.objects.update(closed=True)
    assert upcoming(first) == []
    Tournament.objects.update(closed=False)
    assert len(upcoming(first)) == 1


def test_the_sites_own_events_start_by_themselves_and_can_be_stopped(db, time_machine):
    time_machine.move_to(datetime(2027, 1, 6, 12, tzinfo=UTC))
    create_site_series()
    schedule_editions()
    assert [(one.name, one.phase, one.organiser) for one in listed_tournaments(None)] == [
        ("Weekly set", "scheduled", None),
        ("Weekly set", "running", None),
    ]
    organising.stop_series(Series.objects.get())
    time_machine.shift(7 * DAY)
    create_site_series()
    schedule_editions()
    assert [one.name for one in listed_tournaments(None)] == []
    assert not TournamentDeal.objects.exists()
