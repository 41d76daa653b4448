import re

from django.urls import URLResolver, get_resolver


def addresses(patterns=None, prefix="/"):
    """Every URL that the site has, as a pattern."""
    for pattern in patterns or get_resolver().url_patterns:
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield re.sub(r"<\w+:", "<", prefix + str(pattern.pattern))
