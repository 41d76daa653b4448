from django.urls import path

from frontend.moderation import views

urlpatterns = [
    path("games/<game_id>/report", views.report, name="report"),
    # A profile's path takes everything after /players/ as the name.
    path("report/<player_id>", views.report_other, name="report-player"),
    path("clubs/<club_id>/report", views.report_other, name="report-club"),
    path("knockouts/<knockout_id>/report", views.report_other, name="report-knockout"),
    path("races/<race_id>/report", views.report_other, name="report-race"),
    path("leagues/<league_id>/report", views.report_other, name="report-league"),
    path("tournaments/<tournament_id>/report", views.report_other, name="report-tournament"),
]
