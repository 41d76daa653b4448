from django.urls import path

from frontend.challenges import previews, views

urlpatterns = [
    path("challenges", views.index, name="challenges"),
    path("challenges/new", views.new, name="new-challenge"),
    path("challenges/<challenge_id>", views.challenge_page, name="challenge"),
    path("challenges/<challenge_id>/play", views.play, name="play-challenge"),
    path("challenges/<challenge_id>/decline", views.decline, name="decline-challenge"),
    path("challenges/<challenge_id>/rematch", views.rematch, name="rematch-challenge"),
    path("previews/challenges/<challenge_id>.png", previews.picture, name="challenge-preview"),
]
