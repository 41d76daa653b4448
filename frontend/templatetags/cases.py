from django import template

from games.players.models import Player
from leaderboards.moderation.models import Case

register = template.Library()


@register.filter
def open_cases(moderator: Player) -> int:
    return Case.objects.filter(urgency__gt=0).exclude(player=moderator).count()
