from django import template
from django.conf import settings

from games.players.models import MailFailure

register = template.Library()


@register.simple_tag
def mail_failure() -> MailFailure | None:
    return MailFailure.objects.first() if settings.EMAIL_HOST else None
