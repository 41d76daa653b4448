"""Django admin, where moderators work. Importing a module registers its pages."""

from django.contrib import admin

from frontend.admin import moderation, players, results
from frontend.admin.sign_in import ThrottledSignInForm

__all__ = ["moderation", "players", "results"]

admin.site.site_header = admin.site.site_title = "FreeCell Arena admin"
admin.site.login_template = "admin/sign_in.html"
admin.site.login_form = ThrottledSignInForm
