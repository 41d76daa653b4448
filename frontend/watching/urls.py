from django.urls import path

from frontend.watching import views

urlpatterns = [
    path("watch", views.watch, name="watch"),
]
