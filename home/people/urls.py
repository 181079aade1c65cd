from django.urls import path

from home.people import views

urlpatterns = [
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/guest-matches/", views.guest_matches, name="guest_matches"),
    path("accounts/data.json", views.own_data, name="account_data"),
    path("accounts/delete/", views.delete_own, name="account_delete"),
    path("clubs/<slug:slug>/members/<int:player_id>/data.json", views.members_data, name="club_member_data"),
    path("clubs/<slug:slug>/members/<int:player_id>/delete/", views.delete_member, name="club_member_delete"),
]
