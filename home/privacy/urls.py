from django.urls import path

from home.privacy import consents, identity, retention_pages, stored

urlpatterns = [
    path("about/", identity.about, name="about"),
    path("privacy/", stored.privacy, name="privacy"),
    path("site/details/", identity.edit, name="site_details"),
    path("site/guests/", retention_pages.guests, name="site_guests"),
    path("clubs/<slug:slug>/members/consents/", consents.consents, name="club_consents"),
    path("clubs/<slug:slug>/members/letter/", consents.letter, name="club_letter"),
    path("clubs/<slug:slug>/members/leavers/", retention_pages.leavers, name="club_leavers"),
]
