from django.urls import path

from frontend.puzzles import previews, views

urlpatterns = [
    path("puzzles", views.next_puzzle, name="puzzles"),
    path("puzzles/daily", views.of_the_day, name="puzzle-of-the-day"),
    path("puzzles/<puzzle_id>", views.puzzle_page, name="puzzle"),
    path("puzzles/<puzzle_id>/rating", views.rating, name="puzzle-rating"),
    path("previews/puzzles/<puzzle_id>.png", previews.picture, name="puzzle-preview"),
]
