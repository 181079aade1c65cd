from allauth.account import views as allauth_views
from django.urls import path, re_path

from accounts import views
from accounts.players import offering_guests_matches

# Only those of allauth's pages that the site uses, under the names that allauth expects.
urlpatterns = [
    path("signup/", allauth_views.signup, name="account_signup"),
    path("login/", offering_guests_matches(allauth_views.login), name="account_login"),
    path("logout/", allauth_views.logout, name="account_logout"),
    path("inactive/", allauth_views.account_inactive, name="account_inactive"),
    path("password/change/", allauth_views.password_change, name="account_change_password"),
    path("password/set/", allauth_views.password_set, name="account_set_password"),
    path("password/reset/", views.password_reset, name="account_reset_password"),
    path("password/reset/done/", allauth_views.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth_views.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path(
        "password/reset/key/done/",
        allauth_views.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    path("not-me/", views.forget_guest, name="forget_guest"),
]
