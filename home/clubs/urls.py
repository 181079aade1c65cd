from django.urls import path

from home.clubs import front

urlpatterns = [
    path("clubs/<slug:slug>/", front.front, name="club"),
]
