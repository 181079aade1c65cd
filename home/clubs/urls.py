from django.urls import path

from home.clubs import front, leaving, party, returning, station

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
    path("tablet/", station.door, name="tablet"),
    path("tablet/station/", station.station, name="tablet_station"),
    path("tablet/together/", party.faces, name="tablet_together"),
    path("tablet/together/stay/", party.stay, name="tablet_stay"),
    path("tablet/together/<int:player_id>/", party.check_in, name="tablet_check_in"),
    path("tablet/together/<int:player_id>/out/", party.check_out, name="tablet_check_out"),
    path("tablet/together/<int:player_id>/league/", party.league, name="tablet_league"),
]
