from django.urls import path

from frontend.moderation import views

urlpatterns = [
    path("games/<game_id>/report", views.report, name="report"),
    path("notices", views.notices, name="notices"),
]
