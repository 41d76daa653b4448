from django.urls import path

from frontend.tournaments import organiser_views, previews, views

urlpatterns = [
    path("tournaments", views.index, name="tournaments"),
    path("tournaments/new", organiser_views.new, name="new-tournament"),
    path("tournaments/<tournament_id>", views.tournament_page, name="tournament"),
    path("tournaments/<tournament_id>/play", views.play, name="play-tournament"),
    path("tournaments/<tournament_id>/leave", views.leave, name="leave-tournament"),
    path("tournaments/<tournament_id>/screen", views.screen, name="tournament-screen"),
    path("tournaments/<tournament_id>/calendar.ics", views.calendar, name="tournament-calendar"),
    path("tournaments/<tournament_id>/edit", organiser_views.edit, name="edit-tournament"),
    path("tournaments/<tournament_id>/manage", organiser_views.manage, name="manage-tournament"),
    path("series/<series_id>", views.series_page, name="series"),
    path("previews/tournaments/<tournament_id>.png", previews.picture, name="tournament-preview"),
]
