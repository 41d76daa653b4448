"""Who can see a competition or a series, and who can organise it.

That of a private or closed club is for the club's members, and a private one for its own players.
Once a moderator has closed one, only its organiser can see it.
"""

from collections.abc import Collection
from typing import Any, TypeVar

from django.db.models import Func, IntegerField, Q, QuerySet, Subquery

from games.clubs.membership import is_invited, is_organiser
from games.competitions.models import Competition, Organised, kinds
from games.log.fields import is_id
from games.players.models import Player
from games.refusal import Refusal, gettext_noop

AnyOrganised = TypeVar("AnyOrganised", bound=Organised)
AnyCompetition = TypeVar("AnyCompetition", bound=Competition)


def find(
    rows: QuerySet[AnyOrganised], row_id: str, viewer: Player | None, invite: str | None = None
) -> AnyOrganised:
    """Load one for a viewer. Raises the same `not_found` for a hidden one as for an unknown one.

    Only its own players are told that a moderator has closed it.
    """
    for found in rows.select_related("club").filter(pk=row_id) if is_id(row_id) else ():
        invited = found.club and not found.closed and is_invited(found.club, invite)
        if invited or can_see(found, viewer):
            return found
        if found.closed and viewer and _has_entered(found, viewer):
            raise Refusal("not_found", gettext_noop("A moderator has closed this event"))
    raise rows.model.not_found()


def find_to_judge(
    rows: QuerySet[AnyCompetition], row_id: str, viewer: Player | None
) -> AnyCompetition:
    """Like `find`, but a moderator finds a hidden one too."""
    if moderates(viewer) and is_id(row_id) and (found := rows.filter(pk=row_id).first()):
        return found
    return find(rows, row_id, viewer)


def reloaded(competition: AnyCompetition, *related: str) -> AnyCompetition:
    """A fresh copy, for a feed that checks each of its viewers against it."""
    return type(competition).objects.select_related("club", *related).get(pk=competition.pk)


def moderates(viewer: Player | None) -> bool:
    return viewer is not None and viewer.has_perm("moderation.view_case")


def listed_for(viewer: Player | None, rows: QuerySet[AnyCompetition]) -> QuerySet[AnyCompetition]:
    """Those that a list may show to the viewer."""
    return rows.filter(listed=True, closed=False).exclude(is_hidden_from(viewer))


def visible_among(viewer: Player, ids: Collection[str]) -> dict[str, Competition]:
    """By id, each as an instance of its kind's model. It makes a query or two for each kind."""
    visible = Competition.objects.filter(pk__in=ids).exclude(is_hidden_from(viewer))
    kind_by_id = dict(visible.values_list("pk", "kind"))
    return {
        one.id: one
        for kind in set(kind_by_id.values())
        for one in kinds()[kind]
        .objects.filter(pk__in=kind_by_id, kind=kind)
        .prefetch_related("part_of")
    }


def can_see(organised: Organised, viewer: Player | None) -> bool:
    return not hidden_from(organised, [viewer.id if viewer else None])


def hidden_from(organised: Organised, viewer_ids: Collection[str | None]) -> set[str | None]:
    """The viewers who cannot see it. `None` is a visitor with no player."""
    allowed = set(viewer_ids)
    if organised.closed:
        allowed &= {organised.organiser_id} - {None}
    if isinstance(organised, Competition) and organised.private:
        allowed &= {organised.organiser_id, *organised.named} - {None}
    return set(viewer_ids) - _allowed_by_club(organised, allowed)


def is_hidden_from(viewer: Player | None) -> Q:
    """The rule of `hidden_from`, as a filter."""
    in_hidden_club, closed = Q(club__private=True) | Q(club__closed=True), Q(closed=True)
    private = Q(private=True)
    if viewer is not None:
        private &= ~Q(organiser=viewer) & ~Q(named__icontains=viewer.id)
        in_hidden_club &= ~Q(club__in=viewer.memberships.values("club"))
        closed &= ~Q(organiser=viewer)
    return in_hidden_club | closed | private


def can_organise(organised: Organised, player: Player | None) -> bool:
    """What belongs to a club is run by all of the club's organisers."""
    if organised.club:
        return is_organiser(organised.club, player)
    return player is not None and player.id == organised.organiser_id


def is_referee(competition: Competition, player: Player | None) -> bool:
    """Whether they can see its games' flags and reports, and disqualify its players."""
    return competition.specific.has_referees and can_organise(competition, player)


def _has_entered(organised: Organised, player: Player) -> bool:
    """Someone who has left its private club counts as an outsider."""
    return (
        isinstance(organised, Competition)
        and organised.specific.entered_by(player).filter(pk=organised.pk).exists()
        and player.id in _allowed_by_club(organised, {player.id})
    )


def _allowed_by_club(organised: Organised, viewer_ids: set[str | None]) -> set[str | None]:
    if not (organised.club and organised.club.hidden):
        return viewer_ids
    members = organised.club.memberships.filter(player__in=viewer_ids - {None})
    return set(members.values_list("player_id", flat=True))


def count_of(rows: QuerySet[Any]) -> Subquery:
    """For `annotate`. Unlike `Count` with a join, it counts only for the rows that a page has."""
    return Subquery(rows.values(count=Func("pk", function="COUNT", output_field=IntegerField())))
