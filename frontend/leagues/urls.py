from django.urls import path

from frontend.leagues import organiser_views, views

urlpatterns = [
    path("leagues", views.index, name="leagues"),
    path("leagues/new", organiser_views.new, name="new-league"),
    path("leagues/<league_id>", views.league_page, name="league"),
    path("leagues/<league_id>/manage", organiser_views.manage, name="manage-league"),
    path("leagues/<league_id>/players", organiser_views.players_page, name="league-players"),
    path("leagues/<league_id>/next", organiser_views.next_season, name="next-season"),
    path("leagues/<league_id>/rounds/<int:number>", organiser_views.one_round, name="league-round"),
]
