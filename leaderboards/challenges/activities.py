"""What the inbox says of a challenge."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.activity.wording import time_of
from games.challenges.ending import CALLED_OFF
from games.challenges.models import Challenge
from games.challenges.starting import CHALLENGED
from games.competitions.activities import CLOSING
from games.inbox.events import audience
from games.inbox.models import ItemKind
from games.inbox.news import Line, News, Told
from games.players.models import Player
from games.tournaments.activities import with_deals_left
from leaderboards.challenges.outcomes import Ending, Outcome, outcome_of
from leaderboards.placings.placing import CORRECTED, FINISHED


def verdict(challenge: Challenge, outcome: Outcome, reader: Player | None) -> str:
    """How it ended, in one sentence for one of its players."""
    rival = challenge.rival_of(reader)
    is_challenger = reader is not None and reader.id == challenge.organiser_id
    match outcome.ending:
        case Ending.WITHDRAWN if is_challenger:
            text = _("You withdrew your challenge.")
        case Ending.WITHDRAWN:
            text = _("%(name)s withdrew the challenge.")
        case Ending.DECLINED if is_challenger:
            text = _("%(name)s declined your challenge.")
        case Ending.DECLINED:
            text = _("You declined the challenge from %(name)s.")
        case Ending.WON if outcome.winner == reader:
            text = _("You won the challenge against %(name)s.")
        case Ending.WON:
            text = _("%(name)s won the challenge against you.")
        case Ending.DRAWN:
            text = _("Your challenge with %(name)s is a draw.")
        case Ending.EXPIRED if challenge.opponent_id is None:
            text = _("Nobody took up this challenge in time.")
        case Ending.EXPIRED:
            text = _("Your challenge with %(name)s ran out before both of you had played.")
        case _:
            text = _("Your challenge with %(name)s is over, but a win is waiting for review.")
    return text % {"name": rival and rival.display_name}


def _challenge(told: Told) -> Challenge:
    assert isinstance(told.competition, Challenge)
    return told.competition


def _challenged(told: Told) -> Line:
    challenge = _challenge(told)
    text = ngettext(
        "%(name)s challenges you to %(count)d deal of %(variant)s.",
        "%(name)s challenges you to %(count)d deals of %(variant)s.",
        challenge.last_number,
    )
    terms = {"count": challenge.last_number, "variant": challenge.card_rules.name}
    return Line(
        text % {"name": challenge.challenger.display_name, **terms}, challenge.get_absolute_url()
    )


def _closing(told: Told) -> Line | None:
    challenge = _challenge(told)
    if not challenge.is_running:
        return None
    if rival := challenge.rival_of(told.reader):
        text = _("Your challenge with %(name)s closes on %(time)s, and you have deals left.")
    else:
        text = _("Your challenge closes on %(time)s, and nobody has taken it up.")
    values = {"name": rival and rival.display_name, "time": time_of(challenge.closes_at)}
    # With no opponent, its address is an invitation, which a read-only token must not get.
    return Line(text % values, challenge.get_absolute_url() if rival else reverse("challenges"))


def _ended(told: Told) -> Line:
    challenge = _challenge(told)
    return Line(
        verdict(challenge, outcome_of(challenge), told.reader), challenge.get_absolute_url()
    )


NEWS = [
    News(CHALLENGED, ItemKind.CHALLENGED, _challenged),
    News(CALLED_OFF, ItemKind.CHALLENGE_FINISHED, _ended),
    News(CLOSING, ItemKind.EVENT_CLOSING, _closing, with_deals_left, within="challenge"),
    News(FINISHED, ItemKind.CHALLENGE_FINISHED, _ended, audience, within="challenge"),
    News(
        CORRECTED,
        ItemKind.CHALLENGE_FINISHED,
        _ended,
        audience,
        replaces_earlier=True,
        within="challenge",
    ),
]
