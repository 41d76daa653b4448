from django.urls import path

from frontend.shared_wins import previews, views

urlpatterns = [
    path("beat/<game_id>", views.beat, name="beat"),
    path("previews/beat/<game_id>.png", previews.picture, name="beat-preview"),
]
