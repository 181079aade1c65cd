import logging
import os
import time
from pathlib import Path

from django.http import HttpResponse
from django.urls import include, path
from django.utils.translation import gettext

from accounts import jobs
from accounts.commands import CommandFailed, call_apart
from accounts.heavy import heavy
from config import side_pages
from tests.support.jobs import hang, hog

side_pages.FROM_TABLES = 0
side_pages.PATIENCE_SECONDS = 0.2
side_pages.pool = jobs.Pool(jobs.Limits(float(os.environ["PAGE_SECONDS"]), 300), idle_seconds=1)


def greet():
    logging.getLogger(__name__).warning("Greeted")
    return f"{os.getpid()} {gettext('Little monkey')}"


def hang_apart(request):
    try:
        return call_apart(hang, request.GET["note"])
    except CommandFailed as failure:
        return HttpResponse(str(failure))


def keep_the_turn(request):
    Path(request.GET["note"]).touch()
    time.sleep(0.5)
    return HttpResponse()


urlpatterns = [
    path("slow", keep_the_turn),
    path("apart/hang", hang_apart),
    path("apart/greet", lambda request: HttpResponse(call_apart(greet))),
    path("side/hang", heavy(lambda request: hang(request.GET.get("note")))),
    path("side/hog", heavy(lambda request: hog())),
    path("side/greet", heavy(lambda request: HttpResponse(greet()))),
    path("", include("config.urls")),
]
