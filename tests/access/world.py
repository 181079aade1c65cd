"""A private club with one of everything, under names that would do harm if they were not kept as text."""

import re
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts.models import Player
from accounts.players import GUEST_KEY
from games import lobby
from games.live import clock
from games.models import DanceRoom
from leagues.actions import recording, reports, seasons
from leagues.models import CalendarFeed
from stats.api.tokens import issue_token
from stats.derived import catch_up
from stats.training import workouts
from tests.support.clubs import Jungle
from tests.support.leagues import play_round
from tests.support.matches import HandClock, play_to_end, started
from tests.support.people import client_of, site_owner

CLUB, CHILD, LEAGUE = "Hideaway", "Quillon", "Fridays"  # words that stand nowhere else on the site


def wild(word):
    return f"=<x-x>\"'&🐒שלום {word}"


def wild_lines(word):
    return f"{wild(word)}\r\nX-X: 1"


@dataclass(frozen=True)
class Route:
    name: str
    pattern: str


def routes(patterns=None, prefix="", namespace=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(
                each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace
            )
        else:
            yield Route(f"{namespace}{each.name}", pattern)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World(Jungle):
    def __init__(self):
        super().__init__()
        club = self.club
        club.name = wild_lines(CLUB)
        club.save()
        Player.objects.filter(pk=self.child.pk).update(name=wild(CHILD))
        for player in (self.owner, self.organiser, self.member, self.name, self.outsider):
            Player.objects.filter(pk=player.pk).update(name=wild(player.name))
        self.guest = Player.objects.create(kind=Player.Kind.GUEST, name=wild("Gus"))
        self.root = site_owner()
        self._play()
        self.link, self.claim = club.invitations.create(), club.invitations.create(player=self.name)
        self.tablet = club.tablets.create(name=wild_lines("Blue"))
        self.feed = CalendarFeed.objects.create(player=self.member)
        self.parent_link = club.parent_links.create(player=self.child)
        self.dance = self.member.dances.create(steps="1-2", tempo=80)
        self.workout = workouts.go_on(
            workouts.begin_puzzle(self.member, "coco", workouts.today_for(self.member))
        )
        issue_token(club, wild_lines("Sheet"), self.owner)
        self.token, self.fixture, self.report = (
            club.tokens.get(),
            self.round.fixtures.get(),
            club.reports.get(),
        )
        self._make_clients()

    def _play(self):
        club, pair, hand_clock = self.club, [self.member, self.child], HandClock()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(clock, "now_ms", lambda: hand_clock.now)
            self.finished = play_to_end(started(pair, club=club), hand_clock)
            play_to_end(started([self.outsider, self.guest]), hand_clock)
            self.running = started(pair, club=club, listed=True)
        lobby.open_table(self.outsider, "coco", "standard", 4, listed=True)
        self.waiting = lobby.open_table(self.member, "coco", "standard", 4, club=club, listed=True)
        lobby.join(self.waiting, self.child)
        league = club.leagues.create(name=wild_lines(LEAGUE), rotation=["coco/standard"])
        entrants = [*pair, self.name, self.owner]
        self.season = seasons.create_season(
            league, entrants, name=wild_lines("Spring"), in_process=True, round_count=2, seed=1
        )
        first, self.round = self.season.rounds.all()
        play_round(first)
        seasons.adjust(self.season, self.child, 1, wild_lines(f"Well done, {CHILD}"), self.owner)
        for void in (True, False):
            recording.set_void(self.finished.result, void, self.owner, wild_lines(f"{CHILD} asked"))
        reports.dispute(club, self.finished.result, self.member, wild_lines(f"{CHILD} peeked"))
        catch_up()

    def _make_clients(self):
        accounts = ("child", "member", "organiser", "owner", "rival", "outsider", "root")
        self.clients = {who: client_of(getattr(self, who)) for who in accounts}
        self.clients |= {"anonymous": Client(), "guest": Client()}
        session = self.clients["guest"].session
        session[GUEST_KEY] = self.guest.pk
        session.save()
        self.clients["member"].post(reverse("floor:open_room"), {"steps": "1-2", "tempo": 80})
        self.room = DanceRoom.objects.get()
        self.previews = {}
        pasted = {
            "roster": f"name\n{wild('New')}",
            "results": "date,game,table,player,place\n"
            + "\n".join(f"2026-01-13,Coco Crazy,1,{wild(name)},{n}" for n, name in enumerate("AB", 1)),
        }
        for who in ("organiser", "owner"):
            for kind, text in pasted.items():
                answer = self.clients[who].post(self.url(f"files:import_{kind}"), {"pasted": text})
                self.previews[who, f"files:preview_{kind}"] = answer.url.split("/")[-2]
        self.cookies = {who: client.cookies.copy() for who, client in self.clients.items()}

    def ask(self, who, method, path, data=None, **options):
        """Whatever the request does is undone."""
        client = self.clients[who]
        client.cookies = type(client.cookies)({name: each.value for name, each in self.cookies[who].items()})
        client.raise_request_exception = False
        cache.clear()
        with undone():
            return getattr(client, method)(path, data, **options)

    def path(self, route, who, **overrides):
        values = self._values(route, who) | overrides
        holes = r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>"
        return "/" + re.sub(
            holes, lambda hole: str(values[hole[1] or hole[2]]), re.sub(r"\^|\$$", "", route.pattern)
        )

    def _values(self, route, who):
        result = self.finished.result
        is_over = route.name in ("table_after", "table_rematch", "ending", "ending_ratings")
        at_table = self.finished if is_over else self.waiting
        # By the word that stands before the hole.
        rows = {
            "invite": self.link,
            "parents": self.parent_link,
            "tablets": self.tablet,
            "card": self.card,
            "api": self.token,
            "leagues": self.season.league,
            "seasons": self.season,
            "standings": self.season,
            "plan": self.season,
            "rounds": self.round,
            "tables": self.fixture,
            "reports": self.report,
            "results": result,
            "matches": result,
            "dances": self.dance,
            "retry": self.finished,
            "workouts": self.workout,
            "players": self.child,
            "user": self.member.user,
        }
        keys = {
            "invitations": self.link,
            "claim": self.claim,
            "parent": self.parent_link,
            "set-up": self.tablet,
            "calendar": self.feed,
            "rooms": self.room,
            "tables": at_table,
            "matches": self.finished,
        }
        row = rows.get(_word_before(route, "pk|id"))
        return {
            "slug": self.club.slug,
            "player_id": self.child.pk,
            "season_id": self.season.pk,
            "league": self.season.league_id,
            "pk": row and row.pk,
            "id": row and row.pk,
            "key": keys.get(_word_before(route, "key"), self.card).key,
            "watch_key": self.running.watch_key,
            "token": self.previews.get((who, route.name), "none"),
            "number": self.round.evening,
            "game": "coco",
            "extension": "csv",
            "uidb36": "1",
            "app_label": "accounts",
            "content_type_id": 1,
            "object_id": 1,
        }


def _word_before(route, hole):
    found = re.search(rf"([\w-]+)/<(?:\w+:)?(?:{hole})>", route.pattern)
    return found and found[1]
