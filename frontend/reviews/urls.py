from django.urls import path

from frontend.reviews import solutions, views

urlpatterns = [
    path("daily/<date>/solution", solutions.daily_solution, name="daily-solution"),
    path("games/<game_id>/review", views.review, name="review"),
    path("games/<game_id>/solution", solutions.game_solution, name="game-solution"),
    path("solutions", solutions.paste, name="paste"),
]
