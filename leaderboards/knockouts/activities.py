"""What the inbox and the club's chat say of a knockout."""

from django.utils.translation import gettext as _

from games.activity.models import Activity
from games.activity.wording import Notice, Wording, time_of, time_text
from games.competitions.activities import notice_about
from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from games.knockouts.access import find_match
from games.knockouts.models import Decided, Knockout, Match
from leaderboards.knockouts import telling


def _knockout(told: Told) -> Knockout:
    assert isinstance(told.event, Knockout)
    return told.event


def _match(told: Told) -> Match:
    return find_match(_knockout(told), told.params["match"])


def _line(told: Told, match: Match, text: str, **more: str) -> Line | None:
    """None if a ruling has taken the reader out of the match."""
    if told.reader.id not in match.player_ids or len(match.seeds) < 2:
        return None
    [rival] = (seed.player for seed in match.seeds if seed.player != told.reader)
    values = {"event": f"{told.event.title} · {match.round_name}", "name": rival.display_name}
    return Line(text % (values | more), match.get_absolute_url())


def _drawn(told: Told) -> Line:
    text = _("%(event)s has its bracket, and opens on %(time)s.")
    values = {"event": told.event.title, "time": time_of(_knockout(told).opens_at)}
    return Line(text % values, told.event.get_absolute_url())


def _opened(told: Told) -> Line | None:
    match = _match(told)
    if (leg := match.current_legs().filter(pk=told.params["leg"]).first()) is None:
        return None
    if match.live:
        return _line(told, match, _("%(event)s: you play %(name)s live."))
    if match.winner or told.event.cancelled:
        return _line(told, match, _("%(event)s: your match against %(name)s has opened."))
    text = _("%(event)s: play your match against %(name)s by %(time)s.")
    return _line(told, match, text, time=time_of(leg.competition.tournament.closes_at))


def _level(told: Told) -> Line | None:
    text = _("%(event)s: you are level with %(name)s, so there is one more deal.")
    return _line(told, _match(told), text)


def _decided(told: Told) -> Line | None:
    match = _match(told)
    if match.winner is None or match.winner.number != told.params["winner"]:
        return None
    if match.winner.player == told.reader:
        return _line(told, match, _("%(event)s: you won against %(name)s."))
    return _line(told, match, _("%(event)s: %(name)s won against you."))


def _restarted(told: Told) -> Line | None:
    if told.reader.id not in (match := _match(told)).player_ids:
        return None
    text = _("%(event)s: an earlier match’s result has changed, so yours starts again.")
    event = f"{told.event.title} · {match.round_name}"
    return Line(text % {"event": event}, match.get_absolute_url())


def _disputed(told: Told) -> Line:
    text = _("%(event)s: a ruling has changed a match’s result. Decide who goes on.")
    return Line(text % {"event": told.event.title}, _match(told).get_absolute_url())


def _drawn_notice(activity: Activity) -> Notice | None:
    knockout = Knockout.objects.get(pk=activity.competition_id)
    news = f"has {knockout.seeds.count()} players, and opens on {time_text(knockout.opens_at)}."
    return notice_about(activity, news)


def _result_notice(activity: Activity) -> Notice | None:
    result = activity.params["result"]
    match = find_match(Knockout.objects.get(pk=activity.competition_id), result["match"])
    winner, loser = match.winner, match.loser
    if not (winner and loser) or (winner.number, loser.number) != (
        result["winner"],
        result["loser"],
    ):
        return None
    how = {
        Decided.DEADLINE: "as the higher seed",
        Decided.FORFEIT: "by forfeit",
        Decided.ORGANISER: "by the organiser’s decision",
    }.get(Decided(match.decided), f"{max(match.wins)}–{min(match.wins)}")
    names = f"{winner.player.display_name} beat {loser.player.display_name}"
    return notice_about(activity, f"· {match.round_name}: {names} {how}.")


NEWS = [
    News(telling.DRAWN, ItemKind.EVENT_OPENS, _drawn, audience),
    News(telling.MATCH_OPENED, ItemKind.EVENT_OPENS, _opened, replaces_earlier=True),
    News(telling.MATCH_LEVEL, ItemKind.EVENT_CHANGED, _level, replaces_earlier=True),
    News(telling.MATCH_DECIDED, ItemKind.EVENT_FINISHED, _decided, replaces_earlier=True),
    News(telling.MATCH_RESTARTED, ItemKind.EVENT_CHANGED, _restarted, replaces_earlier=True),
    News(telling.MATCH_DISPUTED, ItemKind.EVENT_CHANGED, _disputed),
]
WORDINGS = [Wording(telling.DRAWN, _drawn_notice), Wording(telling.MATCH_REPORTED, _result_notice)]
