from django.contrib.admin.apps import SimpleAdminConfig


class AdminConfig(SimpleAdminConfig):
    """It looks for no `admin.py`, so a library's own pages stay out. The features load theirs."""

    default_site = "frontend.admin.site.AdminSite"
