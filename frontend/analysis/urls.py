from django.urls import path

from frontend.analysis import views

urlpatterns = [
    path("analysis", views.page, name="analysis"),
]
