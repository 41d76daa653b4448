from django.urls import path

from frontend.table import previews, result_panel, views

urlpatterns = [
    path("games/<game_id>", views.game_page, name="game"),
    path("games/<game_id>/result", result_panel.panel, name="result-panel"),
    path("games/<game_id>/verdict", result_panel.verdict, name="verdict"),
    path("previews/games/<game_id>.png", previews.picture, name="game-preview"),
]
