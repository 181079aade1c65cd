"""Reads the site in a made-up language, and fails on whatever is still in English."""

import json
from collections import defaultdict
from copy import copy
from itertools import product
from types import SimpleNamespace
from zoneinfo import available_timezones

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.messages import get_messages
from django.core import mail
from django.template import Context, Template
from django.urls import reverse
from django.utils.html import conditional_escape
from django.utils.translation import override
from icalendar import Calendar

from accounts.faces import FACE_NAMES
from accounts.models import BOT_NAMES, Player, User
from accounts.names import GIVEN_NAMES
from clubs import members
from clubs.models import Card, Club
from games import reasons
from games.catalogue import CATALOGUE
from games.live import clock as server_clock
from games.live import rooms
from games.live.play import play
from games.live.refusals import SENTENCES, refusal
from games.models import Match
from home.people.deleting import delete_person
from leagues.actions import recording, seasons
from leagues.actions.plan_errors import not_planned
from leagues.cups.making import create_cup
from leagues.models import Cup
from leagues.planning import PlanError, Request, plan_mixer
from stats.derived import catch_up
from tests.access.rules import ON_A_TABLET, RULES, rule_name
from tests.access.world import routes
from tests.support import made_up_language
from tests.support.clubs import tablet_client
from tests.support.evenings import record_all, room_of
from tests.support.leagues import play_season
from tests.support.made_up_language import CODE, respelt, texts_in, untranslated
from tests.support.matches import HandClock, live, play_on, play_to_end, started

pytestmark = pytest.mark.django_db

ASKING = {"Accept-Language": CODE}
THE_SAME_EVERYWHERE = (*BOT_NAMES, "CSV", "xlsx")
TIME_ZONES = {name.replace("_", " ") for name in available_timezones()}
DJANGOS_OWN = ("True", "False", "Search")  # its admin does not translate what these icons stand for
# A preview quotes its file.
IN_THE_FILES = ("name", "role", "email", "date", "game", "table", "player", "place", "Coco Crazy", "standard")
# What people type. It is respelt in the database, so no English word is excused for being in somebody's name.
TYPED = {
    "accounts.Player": "name",
    "accounts.User": "username",
    "clubs.Club": "name place notice",
    "clubs.Tablet": "name",
    "games.ResultChange": "reason",
    "leagues.Adjustment": "reason",
    "leagues.League": "name",
    "leagues.Report": "note",
    "leagues.Season": "name",
    "stats.ClubToken": "name",
}
STORED_IN_ENGLISH = {*GIVEN_NAMES, *FACE_NAMES, *BOT_NAMES, reasons.BY_THE_OWNER}
PASTED = [
    ("roster", "name\nЮля\nЯша"),
    ("roster", "name,role,email\nЮля,царь,ю\nЮля,,"),
    ("results", "date,game,table,player,place\n2026-01-13,Coco Crazy,1,Юля,1\n2026-01-13,Coco Crazy,1,Яша,2"),
    ("results", "date,game,table,player,place\nвчера,Coco Crazy,1,Юля,ю\n01/02/2026,,1,,2"),
]


@pytest.fixture(scope="module", autouse=True)
def _language():
    with made_up_language.offered():
        yield


@pytest.fixture(scope="module")
def worlds(world, django_db_blocker):
    """The walk's world, and copies whose addresses lead to other kinds of season and match."""
    club, hand_clock = world.club, HandClock()
    leaver, *others = members.add_names(club, ["Lev", "Lia", "Lou", "Luz"])
    players = [world.member, world.child, leaver, *others]
    room_of(club, [(respelt("Box"), "coco", 4), (respelt("Pad"), "", 2)])

    def season(name, **fields):
        league = club.leagues.create(name=name, rotation=["coco/standard", "dance/classic"])
        return seasons.create_season(league, players, in_process=True, round_count=2, seed=1, **fields)

    evenings, closed = season("Hour", format="evenings", sittings=2), season("Past")
    record_all(evenings.rounds.first())
    play_season(closed)
    seasons.close_season(closed)
    cup = create_cup(club, "Pot", ["coco/standard"], players, Cup())
    record_all(cup.rounds.first())
    lion = Player.objects.create(kind=Player.Kind.GUEST, name=FACE_NAMES[12], avatar=12)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(server_clock, "now_ms", lambda: hand_clock.now)
        danced = play_to_end(started([world.member, lion], "dance", "classic", bots=["easy"]), hand_clock)
    for void in (True, False):
        recording.set_void(world.finished.result, void, world.owner, reasons.BY_THE_OWNER)
    delete_person(leaver)
    Club.objects.update(language=CODE)
    world.clients["tablet"] = tablet_client(club)
    world.cookies["tablet"] = world.clients["tablet"].cookies.copy()
    _respell_what_was_typed()
    catch_up()
    for kind, pasted in (PASTED[0], PASTED[2]):
        answer = world.clients["owner"].post(world.url(f"files:import_{kind}"), {"pasted": pasted})
        world.previews["owner", f"files:preview_{kind}"] = answer.url.split("/")[-2]

    def with_(**changes):
        other = copy(world)
        vars(other).update(changes)
        return other

    return [
        world,
        *(with_(season=each, round=each.rounds.first()) for each in (evenings, closed, cup)),
        with_(finished=danced),
    ]


def _respell_what_was_typed():
    for model, fields in TYPED.items():
        rows = apps.get_model(model).objects
        for field in fields.split():
            for pk, text in rows.exclude(**{f"{field}__in": STORED_IN_ENGLISH}).values_list("pk", field):
                rows.filter(pk=pk).update(**{field: respelt(text)})


def readers_of(route):
    """Those who see the most and the least of it."""
    if route.name in ("tablet", *ON_A_TABLET.split()):
        return ["tablet"]
    admitted = RULES[rule_name(route.name)]
    ranked = [who for who in ("owner", "member", "child", "guest", "anonymous") if who in admitted]
    return [ranked[0], ranked[-1]] if ranked else ["root"]


def texts_of(response):
    if response.status_code == 302:
        return [
            words
            for message in get_messages(response.wsgi_request)
            for words in texts_in(conditional_escape(message.message))
        ]
    kind = response.get("Content-Type", "") if response.status_code != 405 else ""
    if "calendar" in kind:
        parts = Calendar.from_ical(response.content).walk()
        return [
            str(part.get(name, "")) for part in parts for name in ("summary", "description", "x-wr-calname")
        ]
    return texts_in(response.content.decode()) if "html" in kind else []  # the rest is for programs


def walk(worlds):
    """Each post is empty, and gets a form's errors or a message. A copy adds the addresses that differ."""
    asked = set()
    for world, route, game in product(worlds, routes(), CATALOGUE):
        readers = readers_of(route)
        asks = [(readers[0], "get")]
        if world is worlds[0] and readers != ["root"]:
            asks += [(readers[-1], "get"), (readers[0], "post")]
        for who, method in asks:
            path = world.path(route, who, game=game, object_id=_row_for_the_admin(worlds[0], route))
            if (who, method, path) not in asked and not route.name.startswith("api:"):
                asked.add((who, method, path))
                yield route.name, world.ask(who, method, path, headers=ASKING)


def _row_for_the_admin(world, route):
    rows = {"user": world.member.user, "player": world.name, "club": world.club, "match": world.finished}
    return next((row.pk for word, row in rows.items() if f"/{word}/" in route.pattern), 1)


def assert_all_translated(read):
    """`read` has pairs of a place and its texts."""
    english = defaultdict(set)
    whole = TIME_ZONES | {name for _code, name in settings.LANGUAGES}
    passwords = [card.password for card in Card.objects.all()]  # printed once, and so never translated
    also = {
        "admin": (*DJANGOS_OWN, *Match.objects.values_list("key", flat=True), "jungle"),
        "files": IN_THE_FILES,
    }
    for place, texts in read:
        names = (*THE_SAME_EVERYWHERE, *passwords, *also.get(place.partition(":")[0], ()))
        for text in untranslated(set(texts) - whole, names):
            english[text].add(place)
    assert not english, "\n".join(
        f"{text!r} in {sorted(places)[:3]}" for text, places in sorted(english.items())
    )


def test_every_page(worlds):
    answers = list(walk(worlds))
    assert not [name for name, answer in answers if answer.status_code >= 500 and name != "healthz"]
    read = [(name, texts_of(answer)) for name, answer in answers]
    assert_all_translated(read)
    opened = {name for name, answer in answers if answer.status_code == 200 and texts_of(answer)}
    assert {"leagues:feed", "leagues:certificates", "club_cards", "tablet_pin", "charts"} < opened
    everything = " ".join(text for _name, texts in read for text in texts)
    for words in ("Deleted player", "Lion", "By the site's owner", "This field is required."):
        assert respelt(words) in everything


@pytest.mark.parametrize(("kind", "pasted"), PASTED, ids=range(len(PASTED)))
def test_an_imports_preview(worlds, kind, pasted):
    world = worlds[0]
    answer = world.ask(
        "owner", "post", world.url(f"files:import_{kind}"), {"pasted": pasted}, headers=ASKING, follow=True
    )
    assert "preview" in answer.resolver_match.url_name
    assert_all_translated([("files:", texts_of(answer))])


def _texts_of_a_push(text):
    push = json.loads(text)
    parts = [words for html in push["parts"].values() for words in texts_in(html)]
    return [*parts, *push["spoken"], *(event["words"] for event in push["events"])]


@pytest.mark.parametrize(
    ("game", "variant", "options"),
    [
        ("coco", "expert", {"guided": True}),
        ("coco", "standard", {"sharing": [0, 1], "helped": [0]}),
        ("dance", "classic", {"sharing": [0, 1], "helped": [0]}),
        ("dance", "duel", {"guided": True}),
        ("dance", "simple", {}),
    ],
)
def test_every_push_of_a_match(worlds, clock, game, variant, options):
    guests = [Player.objects.create(kind=Player.Kind.GUEST, name=FACE_NAMES[n], avatar=n) for n in (1, 2)]
    match = started(guests, game, variant, bots=[] if variant == "duel" else ["easy"], **options)
    line = SimpleNamespace()
    viewers = [
        rooms.Viewer(line, match.pk, 0, 0, language=CODE, seats=tuple(options.get("sharing", ()))),
        rooms.Viewer(line, match.pk, None, 0, language=CODE),
    ]
    try:
        pushes = [push for viewer in viewers for push in rooms.enter(viewer)]
        for seat, kind in (
            (0, "pause"),
            (0, "resume"),
            (None, "adjourn"),
            (None, "resume"),
            (0, "leave"),
            (0, "return"),
        ):
            play(match.pk, seat, {"type": kind})
            pushes += rooms.refresh([match.pk])
        while (now := live(match)).due_at is not None:
            if now.move_count == 60:
                play(match.pk, None, {"type": "call-time"})
            else:
                play_on(match, clock, now.move_count + 1, seed=now.move_count)
            pushes += rooms.refresh([match.pk])
    finally:
        for viewer in viewers:
            rooms.leave(viewer)
    assert any("ending" in json.loads(text)["parts"] for _line, text in pushes[len(viewers) :])
    assert_all_translated((variant, _texts_of_a_push(text)) for _line, text in pushes)


def test_every_refusal_of_a_move():
    refusals = [json.loads(refusal(code, CODE, game)) for code in SENTENCES for game in CATALOGUE]
    assert_all_translated((each["code"], [each["message"], each["spoken"]]) for each in refusals)


def test_the_planner_speaks_english_and_the_page_does_not():
    with override(CODE):
        with pytest.raises(PlanError, match=r"^A plan has 1 to 200 rounds, not 201\.$") as failure:
            plan_mixer(Request([1, 2], [2], rounds=201))
        said = str(not_planned(failure.value))
    assert respelt("A plan has 1 to 200 rounds, not 201.") in said
    assert_all_translated([("planner", [said])])


def test_the_mail(worlds, settings):
    settings.EMAIL_URL, settings.SITE_URL = "smtp://localhost", "https://monkeys.example.org"
    world = worlds[0]
    User.objects.filter(player=world.member).update(email="mira@example.org")
    world.ask(
        "anonymous", "post", reverse("account_reset_password"), {"email": "mira@example.org"}, headers=ASKING
    )
    [sent] = mail.outbox
    assert_all_translated([("mail", [sent.subject.removeprefix("Monkey League: "), sent.body])])


@pytest.mark.parametrize(
    "slip",
    [
        "<p>Oops</p>",
        '<button aria-label="Oops"></button>',
        '<img alt="Oops">',
        '<a title="Oops"></a>',
        '<input placeholder="Oops">',
        '<p data-say="Oops"></p>',
        "<code>ls<br></code>Oops",
        '<img src="data:image/svg+xml,%3Csvg%3E%3Ctext%3EOops%3C/text%3E%3C/svg%3E">',
        '{% blocktranslate with cause="Oops" %}It failed: {{ cause }}{% endblocktranslate %}',
    ],
)
def test_the_check_finds_a_slip(slip):
    with override(CODE):
        marked, slipped = (
            Template('{% translate "Fine" %}<hr>' + each).render(Context()) for each in ("", slip)
        )
    assert_all_translated([("page", texts_in(marked))])
    with pytest.raises(AssertionError, match="Oops"):
        assert_all_translated([("page", texts_in(slipped))])


@pytest.mark.parametrize(("radius", "is_found"), [("r", True), ("r|stringformat:'s'", False)])
def test_a_decimal_comma_in_an_attribute_is_found(radius, is_found):
    with override(CODE):
        html = Template(f'<circle r="{{{{ {radius} }}}}"/>{{{{ r }}}}').render(Context({"r": 1.5}))
    assert bool(list(untranslated(texts_in(html)))) == is_found
