from django.urls import path

from home import languages
from home.people import faces, views

urlpatterns = [
    path("language/", languages.choose, name="language"),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/guest-matches/", views.guest_matches, name="guest_matches"),
    path("accounts/data.json", views.own_data, name="account_data"),
    path("accounts/delete/", views.delete_own, name="account_delete"),
    path("faces/", faces.index, name="faces"),
    path("faces/<int:player_id>/", faces.edit, name="face"),
    path("faces/<int:player_id>/data.json", faces.data, name="face_data"),
    path("faces/<int:player_id>/forget/", faces.forget, name="face_forget"),
    path("faces/<int:player_id>/keep/", faces.keep, name="face_keep"),
    path("faces/<int:player_id>/take-off/", faces.take_off, name="face_take_off"),
    path("clubs/<slug:slug>/members/<int:player_id>/data.json", views.members_data, name="club_member_data"),
    path("clubs/<slug:slug>/members/<int:player_id>/delete/", views.delete_member, name="club_member_delete"),
]
