from django.urls import path

from frontend.overview import views

urlpatterns = [path("back-up", views.back_up_now, name="back-up")]
