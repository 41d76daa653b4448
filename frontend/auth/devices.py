"""The browsers in which an account is signed in."""

import ua_parser
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import MAX_USER_AGENT_LENGTH, Device, Player

_NOTED = "device_noted"


def note_device(request: HttpRequest, player: Player) -> None:
    """It writes once a day, and when the session gets a new key."""
    session, today = request.session, timezone.localdate()
    if not player.is_account or session.get(_NOTED) == f"{session.session_key} {today}":
        return
    with transaction.atomic():
        if session.session_key is None:
            session.save()
        seen = {"player": player, "user_agent": user_agent_of(request), "seen_on": today}
        Device.objects.update_or_create(session_id=session.session_key, defaults=seen)
    session[_NOTED] = f"{session.session_key} {today}"


def other_devices(request: HttpRequest, player: Player) -> QuerySet[Device]:
    """The last used come first."""
    signed_in = player.devices.filter(session__expire_date__gt=timezone.now())
    others = signed_in.exclude(session=request.session.session_key)
    return others.order_by(F("seen_on").desc(nulls_last=True), "-pk")


def sign_out_devices(devices: QuerySet[Device]) -> None:
    Session.objects.filter(pk__in=devices.values("session")).delete()


def user_agent_of(request: HttpRequest) -> str:
    return request.headers.get("User-Agent", "")[:MAX_USER_AGENT_LENGTH].replace("\0", "")


def describe(user_agent: str) -> str:
    """For example "Firefox on Android"."""
    browser, system = ua_parser.parse_user_agent(user_agent), ua_parser.parse_os(user_agent)
    if browser and system:
        return _("%(browser)s on %(system)s") % {"browser": browser.family, "system": system.family}
    return browser.family if browser else _("Unknown browser")
