from django.urls import path

from frontend.comparing import views

urlpatterns = [
    path("compare/<game_id>/<other_id>", views.comparison, name="compare"),
    path("games/<game_id>/compare", views.with_own_game, name="compare-with-own"),
]
