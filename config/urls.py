from django.contrib import admin
from django.urls import include, path

from frontend.accounts.sign_in import admin_sign_in
from frontend.http.health import healthz
from frontend.routes.api import api

urlpatterns = [
    path("healthz", healthz),
    path("admin/login/", admin_sign_in),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("frontend.routes.pages")),
]

handler400 = "frontend.http.errors.bad_request"
handler404 = "frontend.http.errors.not_found"
# django-allauth looks for this one.
handler429 = "frontend.http.errors.too_many_requests"
