from django.urls import path

from frontend.friends import views

urlpatterns = [
    path("players", views.players, name="players"),
    # Not under "players/", where any text is a name.
    path("friends/<player_id>/follow", views.follow, name="follow"),
    path("friends/<player_id>/unfollow", views.unfollow, name="unfollow"),
    path("friends/<player_id>/block", views.block, name="block"),
    path("friends/<player_id>/unblock", views.unblock, name="unblock"),
]
