from django.urls import path

from frontend.profiles import views

urlpatterns = [
    path("players/<path:name>", views.profile, name="profile"),
]
