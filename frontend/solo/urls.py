from django.urls import path

from frontend.solo import views

urlpatterns = [
    path("solo", views.solo, name="solo"),
]
