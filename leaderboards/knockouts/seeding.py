"""Choosing a knockout's players, the top seed first."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet
from django.utils import timezone

from games.clubs.models import Club
from games.competitions.access import listed_for, visible_among
from games.competitions.models import Competition
from games.knockouts.models import MAX_PLAYERS, MIN_PLAYERS
from games.log.fields import is_id
from games.players.models import Player
from games.refusal import Malformed, Refusal, gettext_noop
from leaderboards.placings.engines import engine_of

_SOURCE_KINDS = "league", "tournament"


def find_source(source_id: str, viewer: Player | None) -> Competition:
    """A league or a tournament to seed from. Raises `not_found`."""
    found = visible_among(viewer, [source_id]) if viewer and is_id(source_id) else {}
    for source in found.values():
        if source.kind in _SOURCE_KINDS and not source.match_url:
            return source
    raise Refusal("not_found", gettext_noop("There is no such league or tournament to seed from"))


def sources_in(club: Club, viewer: Player | None) -> QuerySet[Competition]:
    """The club's own that have opened, the latest first."""
    opened = Competition.objects.filter(
        club=club, kind__in=_SOURCE_KINDS, part_of=None, cancelled=False
    ).filter(opens_at__lte=timezone.now())
    return listed_for(viewer, opened).order_by("-opens_at", "pk")


def leaders_of(source: Competition, club: Club, size: int | None) -> list[str]:
    """The ids of its best players who are in the club now: `size` of them, or as many as fit."""
    if size is not None and not MIN_PLAYERS <= size <= MAX_PLAYERS:
        raise _wrong_size()
    if source.cancelled:
        raise Refusal("not_open", gettext_noop("A cancelled event has no standings to seed from"))
    if source.hides_games:
        raise Refusal(
            "not_ended", gettext_noop("A blind event can give seeds only after its close")
        )
    members = set(club.memberships.values_list("player_id", flat=True))
    ranks = engine_of(source).ranks_now(source)
    ids = [one.player_id for one in ranks if one.player_id in members]
    if len(ids) < MIN_PLAYERS:
        raise Refusal(
            "too_few",
            gettext_noop("Fewer than two of the club’s members are ranked in %(name)s"),
            name=source.title,
        )
    return ids[: size or MAX_PLAYERS]


def check_players(ids: Sequence[str], club: Club) -> None:
    """Raises `Malformed`, which names those who cannot play."""
    if not MIN_PLAYERS <= len(ids) <= MAX_PLAYERS:
        raise _wrong_size()
    if twice := [one for one, count in Counter(ids).items() if count > 1]:
        raise Malformed(gettext_noop("These are listed twice: %(names)s"), names=_names(twice))
    members = club.memberships.filter(player__in=ids).values_list("player_id", flat=True)
    if outsiders := list(set(ids) - set(members)):
        raise Malformed(
            gettext_noop("These are not members of the club: %(names)s"), names=_names(outsiders)
        )


def _names(ids: Sequence[str]) -> str:
    players = Player.objects.filter(pk__in=ids).order_by("name_key")
    return ", ".join(player.display_name for player in players)


def _wrong_size() -> Malformed:
    return Malformed(
        gettext_noop("A knockout has %(min)d to %(max)d players"), min=MIN_PLAYERS, max=MAX_PLAYERS
    )
