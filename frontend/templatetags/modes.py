"""The server's tables of modes and variants, embedded in a page for its scripts."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.modes import MODES
from games.rules import FREECELL
from games.rules.variants import VARIANTS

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


@register.simple_tag
def variants_for_scripts() -> SafeString:
    """The registered variants, which `js/variants.js` reads."""
    variants = {key: variant.as_json() for key, variant in VARIANTS.items()}
    return json_script({"classic": FREECELL.key, "variants": variants}, "variants")
