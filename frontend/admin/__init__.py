"""Django admin, where moderators work. Importing a module registers its pages."""

from django.contrib import admin

from frontend.admin import cases, clubs, dailies, players, results, rulings, tournaments
from frontend.auth.forms import AdminSignInForm

__all__ = ["cases", "clubs", "dailies", "players", "results", "rulings", "tournaments"]

admin.site.site_header = admin.site.site_title = "FreeCell Arena admin"
admin.site.login_template = "admin/sign_in.html"
admin.site.login_form = AdminSignInForm
admin.site.index_template = "admin/start.html"
