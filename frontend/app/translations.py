"""Choosing a language, and the translations that scripts use."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

# The picker is on pages that all visitors share from the cache, which cannot hold a CSRF token. A
# forged request could only change the language.
choose_language = csrf_exempt(require_POST(set_language))


@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is part of the URL, so that every visitor can share a cached copy."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["frontend"])(request)
