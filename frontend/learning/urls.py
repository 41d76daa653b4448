from django.urls import path
from django.views.generic import TemplateView

from frontend.learning import views

urlpatterns = [
    path(
        "fair-play", TemplateView.as_view(template_name="learning/fair_play.html"), name="fair-play"
    ),
    path("learn", views.lesson, name="lesson"),
    path("how-to-play", TemplateView.as_view(template_name="learning/help.html"), name="help"),
]
