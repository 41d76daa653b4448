import logging

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.views import View
from django.views.decorators.http import require_safe

from frontend.identity import logos
from frontend.identity.colours import stylesheet
from games.activity import recording
from games.backups import WEEKS_KEPT
from games.inbox import delivering
from games.players import networks
from games.players.privacy import IDLE_GUEST_LIFETIME
from games.site.current import refresh, site_settings
from games.site.models import Page, SiteSettings

_A_YEAR_S = 365 * 24 * 60 * 60


class PageView(View):
    def get(self, request: HttpRequest) -> HttpResponse:
        name = request.path.removeprefix("/")
        context = {
            "page": Page.objects.filter(name=name).first() or Page(name=name),
            "names": Page.Name,
            "days": {
                "networks": networks.KEPT_FOR.days,
                "news": recording.KEPT_FOR.days,
                "inbox": delivering.KEPT_FOR.days,
                "guests": IDLE_GUEST_LIFETIME.days,
            },
            "backup_weeks": WEEKS_KEPT if settings.FREECELL_BACKUPS else 0,
            "logs_requests": logging.getLogger("frontend").isEnabledFor(logging.INFO),
            "is_members_only": settings.FREECELL_MEMBERS_ONLY,
        }
        return render(request, "identity/page.html", context)


@login_not_required
@require_safe
def logo(request: HttpRequest, size: int) -> HttpResponse:
    site = _version_asked_for(request)
    if not site.logo or size not in logos.SIZES:
        raise Http404
    return _kept(request, site, logos.resized(bytes(site.logo), size), "image/png")


@login_not_required
@require_safe
def colours(request: HttpRequest) -> HttpResponse:
    site = _version_asked_for(request)
    return _kept(request, site, stylesheet(site.accent) if site.accent else "", "text/css")


def _version_asked_for(request: HttpRequest) -> SiteSettings:
    """The page may have come from a process that heard of a change sooner."""
    if request.GET.get("v") != site_settings().version:
        refresh()
    return site_settings()


def _kept(
    request: HttpRequest, site: SiteSettings, content: bytes | str, kind: str
) -> HttpResponse:
    response = HttpResponse(content, content_type=kind)
    if request.GET.get("v") == site.version:
        patch_cache_control(response, public=True, max_age=_A_YEAR_S, immutable=True)
    return response
