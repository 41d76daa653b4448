"""The site as an app: its manifest, its service worker, and the page that works offline."""

import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from frontend.auth.sessions import signed_in_player
from frontend.http.errors import SITE_IS_UP
from frontend.http.release import release
from frontend.identity.colours import header_colour
from frontend.table.presenting import presentation_for
from games.log import Status
from games.modes import SOLO
from games.rules.variants import VARIANTS, all_variants
from games.site.current import site_settings
from games.site.models import PRODUCT_NAME, SiteSettings

_STATIC = Path(__file__).parents[1] / "static"
_A_DAY_S = 24 * 60 * 60
_LINKED = re.compile(r'(?:src|href)="(/(?:static|translations)/[^"]+)"')
# An import of either kind or a `url()`, but not the `@import` of a type in a comment.
_RELATIVE = re.compile(r'^(?!.*@import \{).*?"(\.\.?/[^"]+)"', re.MULTILINE)


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    site = site_settings()
    shortcuts = {"daily": _("Today’s daily"), "solo": _("Solo game"), "find-deal": _("Deals")}
    fields = {
        "id": "/",
        "name": site.name,
        "short_name": "FreeCell" if site.name == PRODUCT_NAME else site.name,
        "lang": translation.get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "theme_color": header_colour(site.accent),
        "background_color": header_colour(site.accent),
        "categories": ["games"],
        "icons": _icons(site),
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(fields, content_type="application/manifest+json")


def _icons(site: SiteSettings) -> list[dict[str, str]]:
    """Only the stock icon is known to have the margin that a mask needs."""
    if site.logo:
        icons = [(site.logo_url(size), size, "any") for size in (192, 512)]
    else:
        icons = [(static(f"img/icon-{size}.png"), size, "any") for size in (192, 512)]
        icons.append((static("img/icon-full.png"), 512, "maskable"))
    return [
        {"src": url, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for url, size, purpose in icons
    ]


@require_safe
def current_release(request: HttpRequest) -> HttpResponse:
    return HttpResponse(release(), content_type="text/plain")


@require_safe
def running_games(request: HttpRequest) -> JsonResponse:
    """Which of a browser's saved games its player still has running, and how far each has got."""
    if (player := signed_in_player(request)) is None:
        return JsonResponse({})
    games = player.games.filter(id__in=request.GET.getlist("id"), snapshot__status=Status.PLAYING)
    return JsonResponse(dict(games.values_list("id", "snapshot__seq")))


@require_safe
@gzip_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, because a worker controls only the pages under its own URL."""
    _require_this_release(request)
    languages = [code for code, _name in settings.LANGUAGES]
    facts = {
        "name": release(),
        "pages": {
            code: f"{reverse('offline')}?language={code}&release={release()}" for code in languages
        },
        "files": sorted({url for code in languages for url in _files_of_offline_page(code)}),
        "siteIsUpHeader": SITE_IS_UP,
        "debug": settings.DEBUG,
    }
    source = (_STATIC / "service-worker.js").read_text(encoding="utf-8")
    script = f"self.release = {json.dumps(facts)};\n{source}"
    response = HttpResponse(script, content_type="text/javascript; charset=utf-8")
    if "release" in request.GET:
        # Otherwise a browser would ask for it again with every page.
        patch_cache_control(response, public=True, max_age=_A_DAY_S)
    return response


@require_safe
@gzip_page
def offline(request: HttpRequest) -> HttpResponse:
    """The only page that browsers keep. It is the same for everyone, and so safe to compress."""
    _require_this_release(request)
    language = request.GET.get("language", translation.get_language())
    if language not in dict(settings.LANGUAGES):
        raise Http404
    page = _offline_page(language, site_settings().name)
    return HttpResponse(page, headers={"Content-Language": language})


def _require_this_release(request: HttpRequest) -> None:
    """During an upgrade, the next request may reach a process that runs the other release."""
    if request.GET.get("release", release()) != release():
        raise Http404


@cache
def _offline_page(language: str, site_name: str = PRODUCT_NAME) -> str:
    """Rendered without the request, so that it cannot hold a name or a CSRF token."""
    with translation.override(language):
        context = {
            # Browsers keep only static files, which the site's own logo and colours are not.
            "identity": SiteSettings(name=site_name),
            # It stands in for a game of any mode, ranked or not, so it asks before a restart.
            "presentation": presentation_for(SOLO.key),
            "mode": replace(SOLO, name=_("Offline practice")),
            "is_player": True,
            "named_variants": VARIANTS.values(),
            "layouts": [each for each in all_variants() if each.key not in VARIANTS],
        }
        return render_to_string("app/offline.html", context)


@cache
def _files_of_offline_page(language: str) -> frozenset[str]:
    """What the page links to, and what those files load in turn, at once or on demand."""
    found, waiting = set[str](), _LINKED.findall(_offline_page(language))
    while waiting:
        if (url := waiting.pop()) not in found:
            found.add(url)
            waiting += _loaded_by(url)
    return frozenset(found)


@cache
def _loaded_by(url: str) -> Iterable[str]:
    if not (url.startswith(settings.STATIC_URL) and url.endswith((".css", ".js"))):
        return ()
    source = (_STATIC / url.removeprefix(settings.STATIC_URL)).read_text(encoding="utf-8")
    folder = posixpath.dirname(url)
    return [posixpath.normpath(f"{folder}/{name}") for name in _RELATIVE.findall(source)]
