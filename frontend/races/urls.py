from django.urls import path

from frontend.races import previews, views

urlpatterns = [
    path("races", views.index, name="races"),
    path("races/now", views.race_now, name="race-now"),
    path("races/computer", views.computer_race, name="computer-race"),
    path("races/<race_id>", views.room, name="race"),
    path("races/<race_id>/action", views.room_action, name="race-action"),
    path("previews/races/<race_id>.png", previews.picture, name="race-preview"),
]
