from django.urls import URLPattern, URLResolver, include, path

from clubs.views import cards, clubs, invitations, members, tablet_door, tablets

member_patterns = [
    path("", members.member, name="club_member"),
    path("role/", members.set_role, name="club_member_role"),
    path("hand-over/", members.hand_over, name="club_hand_over"),
    path("card/", cards.make, name="club_card_make"),
    path("card/replace/", cards.replace, name="club_card_replace"),
    path("link/", invitations.make_personal, name="club_link_make"),
]

club_patterns: list[URLPattern | URLResolver] = [
    path("notice/", clubs.notice, name="club_notice"),
    path("settings/", clubs.settings, name="club_settings"),
    path("members/", members.index, name="club_members"),
    path("members/add/", members.add, name="club_members_add"),
    path("members/<int:player_id>/", include(member_patterns)),
    path("members/invite/", invitations.invite, name="club_invite"),
    path("members/invite/<int:pk>/revoke/", invitations.revoke, name="club_invitation_revoke"),
    path("members/cards/", cards.sheet, name="club_cards"),
    path("members/poster/", cards.poster, name="club_poster"),
    path("members/tablets/", tablets.index, name="club_tablets"),
    path("members/tablets/<int:pk>/revoke/", tablets.revoke, name="club_tablet_revoke"),
    path("members/tablets/<int:pk>/keep/", tablets.keep, name="club_tablet_keep"),
]

urlpatterns = [
    path("clubs/", clubs.index, name="clubs"),
    path("new-club/", clubs.new, name="club_new"),
    path("clubs/<slug:slug>/", include(club_patterns)),
    path("card/", cards.paste, name="card_paste"),
    path("card/<int:pk>/<slug:key>/", cards.log_in, name="card"),
    path("tablet/<int:player_id>/", tablet_door.pin, name="tablet_pin"),
    path("tablet/done/", tablet_door.done, name="tablet_done"),
    path("tablet/set-up/<slug:key>/", tablets.set_up, name="tablet_set_up"),
]
