from django.urls import path

from home.laptop import first_run, owner, phones, sample

urlpatterns = [
    path(first_run.ROUTE, owner.make_owner, name="first_run"),
    path("site/sample/", sample.sample, name="sample_club"),
    path("site/phones/", phones.phones, name="phones"),
]
