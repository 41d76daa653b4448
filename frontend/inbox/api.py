from datetime import datetime

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import Field
from typing_extensions import TypedDict

from frontend.api.conventions import Body, EmptyBody, Token, caller, errors
from frontend.clubs.api import ListPage
from frontend.table import schemas as game_schemas
from games.clubs.membership import find_club, require_member
from games.inbox import announcements, mail, models, reading
from games.inbox.models import ItemKind

router = Router(tags=["Inbox"])


class InboxItem(TypedDict):
    """`text` is plain text that follows `Accept-Language`, and `url` is a path on this site."""

    kind: ItemKind
    at: datetime
    text: str
    url: str
    read: bool


class Inbox(TypedDict):
    unread: int
    items: list[InboxItem]


class MailChoices(Body):
    kinds: list[str] = Field(description=f"Any of: {', '.join(mail.CHOICES)}.")


class NewAnnouncement(Body):
    text: str


class Announcement(TypedDict):
    id: str
    author: game_schemas.Player
    text: str
    made_at: datetime


@router.get("/me/inbox", response={200: Inbox, **errors(401)}, auth=Token())
def get_inbox(request: HttpRequest) -> Inbox:
    """Your latest 100 items of the last 60 days, the newest first. This marks none as read."""
    items = [
        InboxItem(kind=one.kind, at=one.at, text=one.text, url=one.path, read=one.read)
        for one in reading.inbox_of(caller(request))
    ]
    return Inbox(unread=sum(not one["read"] for one in items), items=items)


@router.post("/me/inbox/read", response={200: Inbox, **errors(401, 403)}, auth=Token())
def mark_inbox_read(request: HttpRequest, body: EmptyBody = EmptyBody()) -> Inbox:
    """Mark every item as read."""
    reading.mark_read(caller(request))
    return get_inbox(request)


@router.get("/me/mail", response={200: MailChoices, **errors(401)}, auth=Token())
def get_mail_choices(request: HttpRequest) -> MailChoices:
    """The kinds that are also sent to you by mail."""
    return MailChoices(kinds=mail.chosen_by(caller(request)))


@router.post("/me/mail", response={200: MailChoices, **errors(401, 403)}, auth=Token())
def replace_mail_choices(request: HttpRequest, body: MailChoices) -> MailChoices:
    """They replace your earlier choices. To get mail, you need a confirmed address."""
    mail.choose(caller(request), body.kinds)
    return get_mail_choices(request)


@router.get(
    "/clubs/{club_id}/announcements",
    response={200: list[Announcement], **errors(401, 403, 404, 409)},
    auth=Token(),
)
def list_announcements(
    request: HttpRequest, club_id: str, page: Query[ListPage]
) -> list[Announcement]:
    """For members: those of the last 90 days, the newest first."""
    require_member(club := find_club(club_id, caller(request)), caller(request))
    return list(
        map(_describe, announcements.shown_to(caller(request)).filter(club=club)[page.rows])
    )


@router.post(
    "/clubs/{club_id}/announcements",
    response={201: Announcement, **errors(401, 403, 404, 409)},
    auth=Token(),
)
def create_announcement(
    request: HttpRequest, club_id: str, body: NewAnnouncement
) -> Status[Announcement]:
    """For organisers: up to 1,000 characters for every member's inbox, five times in 24 hours."""
    club = find_club(club_id, caller(request))
    return Status(201, _describe(announcements.announce(club, caller(request), body.text)))


@router.post(
    "/clubs/{club_id}/announcements/{announcement_id}/delete",
    response={200: list[Announcement], **errors(401, 403, 404, 409)},
    auth=Token(),
)
def delete_announcement(
    request: HttpRequest, club_id: str, announcement_id: str, body: EmptyBody = EmptyBody()
) -> list[Announcement]:
    """For organisers. It leaves every inbox too. Returns those that remain."""
    announcements.delete(find_club(club_id, caller(request)), caller(request), announcement_id)
    return list_announcements(request, club_id, ListPage.model_construct())


def _describe(stored: models.Announcement) -> Announcement:
    author = game_schemas.player(stored.author)
    return Announcement(id=str(stored.pk), author=author, text=stored.text, made_at=stored.made_at)
