from django import template
from django.template import RequestContext

register = template.Library()


@register.simple_tag(takes_context=True)
def choosing(context: RequestContext, name: str, value: str) -> str:
    """This board's query with one choice changed, from its first page."""
    query = context.request.GET.copy()
    for position in ("page", "find_me"):
        query.pop(position, None)
    query[name] = value
    return f"?{query.urlencode()}"
