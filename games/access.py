"""Who may see which games. A view gets a game from `find_game`, and a list from `listed_for`."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet

from games.competitions.access import can_see, hidden_from, is_hidden_from
from games.competitions.models import Competition
from games.log.fields import is_id
from games.modes import kinds_where
from games.outages.heartbeat import confirmed_now
from games.players.models import Player
from games.refusal import Refusal, gettext_noop
from games.seals import is_sealed, sealed
from games.store.models import Game
from games.store.reading import no_such_game

PerGame = TypeVar("PerGame", bound=Model)


@dataclass(frozen=True, slots=True)
class Access:
    """What a viewer may see of a game, besides its progress."""

    cards: bool
    """The board, the layout and the moves."""
    log: bool
    """The deal number and the exported log."""

    def require_log(self) -> None:
        if not self.cards:
            raise sealed()
        if not self.log:
            raise Refusal(
                "sealed", gettext_noop("A ranked game's log is hidden until the game has ended")
            )


@dataclass(frozen=True)
class VisibleGame:
    """A game, and a viewer who may see at least its progress."""

    game: Game
    viewer: Player | None

    @classmethod
    def own(cls, game: Game) -> "VisibleGame":
        """As its player sees it."""
        return cls(game, game.player)

    @property
    def viewer_id(self) -> str | None:
        return self.viewer.id if self.viewer else None

    @property
    def is_own(self) -> bool:
        return self.viewer_id == self.game.player_id

    @property
    def depends_on_competition(self) -> bool:
        """Whether the viewer can see it only for as long as they can see its competition."""
        is_open_to_them = self.is_own or self.game.mode.always_public or _moderates(self.viewer)
        return self.game.competition_id is not None and not is_open_to_them

    @cached_property
    def competition(self) -> Competition | None:
        """The one that it was played in, unless that is hidden from the viewer."""
        found = self.game.competition
        return found.specific if found and can_see(found, self.viewer) else None

    def access(self, *, ended: bool) -> Access:
        cards = self.is_own or not is_sealed(self.game.setup, self.viewer)
        return Access(cards=cards, log=cards and (ended or not self.game.mode.ranked))


def find_game(game_id: str, viewer: Player | None, *related: str) -> VisibleGame:
    """Load a game for a viewer. Its `related` rows come in the same query.

    Raises `not_found` for a game of a competition that is hidden from the viewer, just as for an
    unknown one, and `sealed` for another player's game in a blind competition that is open.
    """
    games = Game.objects.select_related("player", *related)
    for game in games.filter(id=game_id) if is_id(game_id) else ():
        return seen_by(viewer, game)
    raise no_such_game()


def seen_by(viewer: Player | None, game: Game) -> VisibleGame:
    """The checks of `find_game`, for a game that is loaded already."""
    visible = VisibleGame(game, viewer)
    if visible.is_own or (competition := game.competition) is None:
        return visible
    if visible.depends_on_competition and not can_see(competition, viewer):
        raise no_such_game()
    if competition.hides_games:
        raise Refusal(
            "sealed", gettext_noop("This game is hidden until its blind event has closed")
        )
    return visible


def no_longer_visible(games: Collection[VisibleGame]) -> set[VisibleGame]:
    """Check again, for open sockets. All the viewers of one competition share a query."""
    by_competition = defaultdict(list)
    for visible in games:
        by_competition[visible.game.competition_id].append(visible)
    hidden_from_some = Competition.objects.filter(is_hidden_from(None), pk__in=by_competition)
    lost: set[VisibleGame] = set()
    for competition in hidden_from_some.select_related("club"):
        watched = by_competition[competition.id]
        shut_out = hidden_from(competition, {one.viewer_id for one in watched})
        lost.update(one for one in watched if one.viewer_id in shut_out)
    return lost


def listed_for(
    viewer: Player | None, rows: QuerySet[PerGame], *, by_link_too: bool = True
) -> QuerySet[PerGame]:
    """Leaves out other players' games that are in a hidden competition, or in a blind one.

    `rows` are games, or rows whose primary key is a game, such as results. Without `by_link_too`,
    it also leaves out the games of competitions that only their link leads to.
    """
    hidden = is_hidden_from(viewer) | Q(blind=True, closes_at__gt=confirmed_now())
    if not by_link_too:
        hidden |= Q(listed=False)
    games = Game.objects.filter(
        Exists(Competition.objects.filter(hidden, pk=OuterRef("competition"))),
        pk=OuterRef("pk"),
        competition__isnull=False,
    ).exclude(kind__in=kinds_where(lambda mode: mode.always_public))
    return rows.filter(~Exists(games.exclude(player=viewer) if viewer else games))


def _moderates(viewer: Player | None) -> bool:
    """A moderator has to be able to watch any game that was reported."""
    return viewer is not None and viewer.acts_as_staff and not viewer.read_only
