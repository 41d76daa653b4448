"""Repeating tournaments, the site's own among them."""

from datetime import timedelta
from itertools import pairwise

from hypothesis.stateful import invariant

from games.tournaments import models
from games.tournaments.series import create_site_series
from tests.state_machine.model import Series, Tournament, now
from tests.state_machine.tournaments import FORMATS, MINUTES, Tournaments
from tests.state_machine.world import action


class Repeating(Tournaments):
    def set_scene(self):
        super().set_scene()
        create_site_series()
        for stored in models.Series.objects.order_by("id"):
            self.add(Series(id=stored.id, name=stored.name, maker=None, club=None))
        first = self.new_series(self.clubs()[0], format="set", minutes=150, repeat="daily")
        self.catch_up()
        self.extend_into_next_event(first)
        self.cancel_next_event(self.events_of(first.series)[-1])

    def follow(self):
        super().follow()
        series = {one.id: one for one in self.all(Series)}
        known = [event.id for event in self.all(Tournament)]
        tournaments = models.Tournament.objects.filter(kind="tournament", part_of=None)
        for new in tournaments.exclude(pk__in=known).order_by("opens_at", "name"):
            of = series[new.series_id]
            assert self.is_live(of), f"{of} has made another event"
            inherited = {key: getattr(of, key) for key in ("name", "maker", "club", "blind")}
            window = {"opens_at": new.opens_at, "closes_at": new.closes_at}
            self.add(Tournament(id=new.id, **inherited, **window, series=of))

    def new_series(self, club, **options):
        event = self.new_tournament(club, **options)
        series_id = self.get(event.maker, f"/api/v1/tournaments/{event.id}").json()["series"]
        inherited = {key: getattr(event, key) for key in ("name", "maker", "club", "blind")}
        event.series = self.add(Series(id=series_id, **inherited))
        return event

    def events_of(self, series):
        return [one for one in self.all(Tournament) if one.series is series and not one.cancelled]

    def next_events(self):
        return [one for one in self.organised() if one.series and one.opens_at > now()]

    def is_live(self, series):
        """Closing it, its club or one of its events pauses it."""
        events = [event for event in self.all(Tournament) if event.series is series]
        paused = any(one and one.closed for one in [series, series.club, *events])
        return not (series.stopped or paused)

    def forget(self, player):
        super().forget(player)
        for series in self.all(Series):
            if series.maker is player and not (series.club or series.stopped):
                series.stopped = True
                for event in self.events_of(series):
                    if event.opens_at > now():
                        self.cancelled(event)

    @action(
        format=FORMATS,
        minutes=MINUTES,
        opens_in=[0, 5],
        repeat=["daily", "weekly", "monthly"],
        weight=0.7,
    )
    def make_series(self, **options):
        self.new_series(self.usually_a_club(), **options)

    @action(lambda self: [one for one in self.organised() if one.series])
    def extend_into_next_event(self, event):
        later = [one for one in self.events_of(event.series) if one.opens_at > event.opens_at]
        gap = later[0].opens_at - event.closes_at if later else timedelta(days=1)
        self.extend(event, minutes=gap // timedelta(minutes=1) + 1)

    @action(next_events)
    def cancel_next_event(self, event):
        if self.manage(event, "cancel"):
            self.cancelled(event)
            self.reached["a series' next event is cancelled"] += 1

    @action(next_events, weight=0.3)
    def stop_series(self, event):
        if self.manage(event, "edit", repeat=None):
            event.series.stopped = True

    @invariant()
    def a_live_series_has_one_next_event(self):
        for series in filter(self.is_live, self.all(Series)):
            upcoming = [event for event in self.events_of(series) if event.opens_at > now()]
            assert len(upcoming) == 1, f"{series} has {len(upcoming)} next events"

    @invariant()
    def a_series_events_do_not_overlap(self):
        for series in self.all(Series):
            windows = sorted((one.opens_at, one.closes_at) for one in self.events_of(series))
            for (_, closes_at), (opens_at, _) in pairwise(windows):
                assert closes_at <= opens_at, series
