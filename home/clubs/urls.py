from django.urls import path

from home.clubs import front, leaving, returning

urlpatterns = [
    path("clubs/<slug:slug>/", front.front, name="club"),
    path("clubs/<slug:slug>/leave/", leaving.leave, name="club_leave"),
    path("clubs/<slug:slug>/members/<int:player_id>/remove/", leaving.remove, name="club_member_remove"),
    path(
        "clubs/<slug:slug>/members/<int:player_id>/bring-back/",
        returning.bring_back,
        name="club_member_bring_back",
    ),
    path("invitations/<slug:key>/", returning.accept_invitation, name="invitation"),
]
