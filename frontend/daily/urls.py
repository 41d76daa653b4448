from django.urls import path

from frontend.daily import previews, views

urlpatterns = [
    path("daily", views.today_page, name="daily"),
    path("daily/attempt", views.attempt, name="attempt"),
    path("previews/daily/<date>.png", previews.picture, name="daily-preview"),
]
