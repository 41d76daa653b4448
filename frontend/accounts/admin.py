"""The admin's sign-in page follows the same rules as the site's."""

from django.contrib import admin

from frontend.accounts.sign_in_forms import AdminSignInForm

admin.site.login_template = "admin/sign_in.html"
admin.site.login_form = AdminSignInForm
