from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest

from games.tournaments import organising
from games.tournaments.drafts import Draft
from games.tournaments.finding import listed_tournaments
from games.tournaments.models import Format, Repeat, Series, Tournament, TournamentDeal
from games.tournaments.schedule import Window, anchor, windows
from games.tournaments.series import create_site_series, schedule_events, upcoming_events
from leaderboards.privacy.erasing import erase
from tests.support.tournaments import in_seconds, new_set

BERLIN = ZoneInfo("Europe/Berlin")
DAY = 24 * 3600


def in_utc(repeat, opens, closes, count, kind=Format.SET):
    """The first windows of a series that starts with these times in Berlin."""
    series = Series(format=kind, repeat=repeat, time_zone=BERLIN.key)
    first = (datetime.fromisoformat(at).replace(tzinfo=BERLIN) for at in (opens, closes))
    anchor(series, Window(*(at.astimezone(UTC) for at in first)))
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
    schedule_events()
    schedule_events()
    return list(upcoming_events(first.series))


def test_a_series_has_one_upcoming_event_and_skips_those_that_an_outage_covered(first, later):
    (second,) = upcoming(first)
    assert (second.name, second.terms()) == (first.name, first.terms())
    assert second.opens_at - first.opens_at == timedelta(days=1)
    later(5 * DAY + 60)
    upcoming(first)
    days = [(one.opens_at - first.opens_at).days for one in Tournament.objects.order_by("opens_at")]
    assert days == [0, 1, 5, 6]


def test_cancelling_one_event_skips_it_and_editing_one_changes_those_that_follow(first, ann, later):
    (second,) = upcoming(first)
    organising.cancel(second, ann)
    assert upcoming(first) == []
    later(DAY + 60)
    (third,) = upcoming(first)
    changes = {"name": "Evening cup", "opens_at": in_seconds(600), "closes_at": in_seconds(900)}
    organising.edit(third, ann, Draft(**vars(Draft.of(third)) | changes))
    later(601)
    (fourth,) = upcoming(first)
    assert (fourth.name, fourth.closes_at - third.closes_at) == ("Evening cup", timedelta(days=1))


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
    schedule_events()
    assert [(one.name, one.phase, one.organiser) for one in listed_tournaments(None)] == [
        ("Weekly set", "scheduled", None),
        ("Daily arena", "scheduled", None),
        ("Weekly set", "running", None),
    ]
    organising.stop_series(Series.objects.get(format=Format.ARENA))
    time_machine.shift(7 * DAY)
    create_site_series()
    schedule_events()
    assert [one.name for one in listed_tournaments(None)] == ["Weekly set"] * 2
    assert not TournamentDeal.objects.exists()
