from django.urls import path

from frontend.referees import in_step, views

urlpatterns = [
    path("podiums", views.podiums, name="podiums"),
    path("daily/<date>/evidence", views.daily_evidence, name="daily-evidence"),
    path(
        "tournaments/<tournament_id>/evidence",
        views.tournament_evidence,
        name="tournament-evidence",
    ),
    path("races/<race_id>/evidence", views.race_evidence, name="race-evidence"),
    path("knockouts/<knockout_id>/evidence", views.knockout_evidence, name="knockout-evidence"),
    path("games/<game_id>/in-step", in_step.page, name="in-step"),
]
