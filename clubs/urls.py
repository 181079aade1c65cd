from django.urls import path

from clubs.views import members

urlpatterns = [
    path("clubs/<slug:slug>/members/", members.index, name="club_members"),
]
