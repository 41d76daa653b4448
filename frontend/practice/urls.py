from django.urls import path

from frontend.practice import positions, views

urlpatterns = [
    path("deals", views.picker, name="find-deal"),
    path("deals/<deal>", views.practice, name="practice"),
    path("deals/<deal>/facts", views.facts, name="deal-facts"),
    path("positions", positions.play, name="play-position"),
]
