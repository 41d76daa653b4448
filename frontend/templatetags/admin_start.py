"""What the admin's start page shows above the list of models."""

from django import template
from django.conf import settings

from games.jobs.queue import set_aside
from games.players.models import MailFailure, Player
from leaderboards.moderation.models import Case

register = template.Library()


@register.filter
def open_cases(moderator: Player) -> int:
    return Case.objects.filter(urgency__gt=0).exclude(player=moderator).count()


@register.simple_tag
def mail_failure() -> MailFailure | None:
    return MailFailure.objects.first() if settings.EMAIL_HOST else None


@register.simple_tag
def jobs_set_aside() -> int:
    return set_aside().count()
