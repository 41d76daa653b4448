from django.contrib import admin
from django.http import HttpRequest
from django.utils.functional import lazy


def _title() -> str:
    # This module is loaded before any model can be.
    from games.site.current import site_settings

    return f"{site_settings().name} admin"


class AdminSite(admin.AdminSite):
    site_header = site_title = lazy(_title, str)()
    index_title = "Overview"
    index_template = "overview/overview.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request.user.acts_as_staff
