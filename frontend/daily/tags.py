"""A daily's template tags."""

from datetime import date

from django import template
from django.template import RequestContext
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from frontend.previews.open_graph import open_graph_tags

register = template.Library()


@register.simple_tag(takes_context=True)
def daily_preview(context: RequestContext, day: date) -> SafeString:
    title = _("Daily deal, %(day)s") % {"day": date_format(day, "DATE_FORMAT")}
    description = _("One FreeCell deal, the same for everyone. One try, against the clock.")
    return open_graph_tags(context, title, description, reverse("daily-preview", args=[day]))
