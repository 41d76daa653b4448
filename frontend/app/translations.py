"""Choosing a language, and the translations that scripts use."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from django.views.i18n import JavaScriptCatalog, set_language

from frontend.auth.language import remember_language


# The picker is on pages that all visitors share from the cache, which cannot hold a CSRF token. A
# forged request has no session, and could only change the browser's language.
@login_not_required
@csrf_exempt
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    remember_language(request, request.POST.get("language", ""))
    return set_language(request)


@login_not_required
@require_safe
@cache_control(public=True, max_age=24 * 60 * 60)
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is part of the URL, so that every visitor can share a cached copy."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["frontend"])(request)
