from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.modes import MODES

register = template.Library()


@register.simple_tag
def modes_for_scripts() -> SafeString:
    """The part of the mode table that `js/modes.js` reads."""
    rows = {
        key: {
            "name": mode.name,
            "ghosts": mode.ghosts,
            "inRaces": mode.in_races,
            "oneAttemptPerDay": mode.one_attempt_per_day,
        }
        for key, mode in MODES.items()
    }
    return json_script(rows, "modes")
