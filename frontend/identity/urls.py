from django.contrib.auth.decorators import login_not_required
from django.urls import path

from frontend.identity import views

urlpatterns = [
    path("about", views.PageView.as_view(), name="about"),
    path("rules", views.PageView.as_view(), name="rules"),
    path("terms", login_not_required(views.PageView.as_view()), name="terms"),
    path("privacy", login_not_required(views.PageView.as_view()), name="privacy"),
    path("logo-<int:size>.png", views.logo, name="logo"),
    path("colours.css", views.colours, name="colours"),
]
