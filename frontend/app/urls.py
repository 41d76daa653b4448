from django.contrib.auth.decorators import login_not_required
from django.templatetags.static import static
from django.urls import path
from django.views.generic import RedirectView, TemplateView

from frontend.app import translations, views

urlpatterns = [
    path("language", translations.choose_language, name="set-language"),
    path("translations/<language>.js", translations.javascript_catalog, name="javascript-catalog"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker),
    path("offline", views.offline, name="offline"),
    path("running-games", views.running_games),
    path("release", views.current_release),
    path("favicon.ico", login_not_required(RedirectView.as_view(url=static("img/icon.svg")))),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
]
