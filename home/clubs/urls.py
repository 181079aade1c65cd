from django.urls import path

from home.clubs import front, leaving

urlpatterns = [
    path("clubs/<slug:slug>/", front.front, name="club"),
    path("clubs/<slug:slug>/leave/", leaving.leave, name="club_leave"),
    path("clubs/<slug:slug>/members/<int:player_id>/remove/", leaving.remove, name="club_member_remove"),
]
