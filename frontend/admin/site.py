from django.contrib import admin
from django.http import HttpRequest


class AdminSite(admin.AdminSite):
    site_header = site_title = "FreeCell Arena admin"
    index_template = "admin/start.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated and request.user.acts_as_staff
