from django.urls import path

from frontend.knockouts import organiser_views, views

urlpatterns = [
    path("knockouts", views.index, name="knockouts"),
    path("knockouts/new", organiser_views.new, name="new-knockout"),
    path("knockouts/<knockout_id>", views.knockout_page, name="knockout"),
    path("knockouts/<knockout_id>/broadcast", views.broadcast, name="knockout-broadcast"),
    path("knockouts/<knockout_id>/leave", views.leave, name="leave-knockout"),
    path("knockouts/<knockout_id>/cancel", organiser_views.cancel, name="cancel-knockout"),
    path("knockouts/<knockout_id>/matches/<int:number>", views.match_page, name="knockout-match"),
    path(
        "knockouts/<knockout_id>/matches/<int:number>/manage",
        organiser_views.manage_match,
        name="manage-match",
    ),
]
