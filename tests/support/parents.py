"""A league of evenings whose players are children, one of whom has a parent with a link."""

from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from clubs.members import add_names
from clubs.parent_links import give_links
from leagues.actions import evenings, rounds, seasons
from tests.support.evenings import record_all, room_of
from tests.support.leagues import accounts
from tests.support.people import client_of, club_with

NAMES = ["Quillon", "Xaver", "Ysolde", "Zebedee", "Wilhelmina"]


class Family:
    """The first evening is next week, so that the hour makes no difference."""

    def __init__(self, names=NAMES, slug="jungle"):
        [self.owner] = accounts(1, f"{slug}-owner")
        self.club = club_with(self.owner, slug=slug)
        self.child, *self.others = self.children = add_names(self.club, names)
        room_of(self.club, [("Box", "coco", 6)])
        self.league = self.club.leagues.create(name="Friday", rotation=["coco/standard"])
        self.season = self.new_season("Spring", timezone.localdate() + timedelta(weeks=1))
        give_links(self.club, [self.child.pk], self.owner)
        self.address = self.club.parent_links.get().get_absolute_url()
        self.parent = Client()

    def new_season(self, name, starts_on):
        fields = {"format": "evenings", "round_count": 3, "sittings": 2, "seed": 1, "waiting_is_a_bye": False}
        return seasons.create_season(
            self.league, self.children, in_process=True, name=name, starts_on=starts_on, **fields
        )

    def url(self, route, *args):
        return reverse(route, args=[self.club.slug, *args])

    def as_owner(self):
        return client_of(self.owner)

    def page(self, **query):
        return self.parent.get(self.address, query)

    def say(self, word, code=None):
        code = code or self.page().context["next"].code
        return self.parent.post(self.address, {"evening": code, "can_come": word})

    def play(self, evening, without=(), season=None):
        season = season or self.season
        if without:
            evenings.change_attendance(season, evening, [], [each.pk for each in without], in_process=True)
        for sitting in season.rounds.filter(evening=evening):
            evenings.start_sitting(sitting, in_process=True)
            record_all(sitting)
            rounds.finish(sitting)
