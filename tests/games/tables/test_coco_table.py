import json
import re
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from games.rules.coco.state import DIE, VARIANTS
from games.tables import coco, describe, spoken
from games.tables.scene import Company, replay_scene, scene_for
from tests.games.rules.harness import random_match
from tests.games.rules.playing import CocoSitting, Sitting

NAMES = ("Mira", "<b>Jonas</b>", "Zoë")
ART = Path(__file__).resolve().parents[3] / "static" / "art"


def company(names=NAMES):
    return Company("key", names, ("avatar-0",) * len(names), host_seat=0, guided=False)


def parts(sitting, seat, scene=scene_for):
    return coco.parts(scene(sitting.rules, sitting.table, company(), seat))


def page(sitting, seat, scene=scene_for):
    return "".join(parts(sitting, seat, scene).values())


def test_only_the_seat_that_looks_is_sent_the_monkeys():
    sitting = CocoSitting()
    sitting.roll("eyes")
    sitting.play(0, "look", hour=8)
    assert re.findall(r"gang-\d", page(sitting, 0)) == ["gang-4"]
    assert "gang-" not in page(sitting, 1) + page(sitting, None)
    sitting.play(0, "close")
    assert "gang-" not in page(sitting, 0)


def test_the_ring_shows_neither_a_swap_nor_half_a_turn():
    sitting = CocoSitting()
    before = parts(sitting, 0)["ring"]
    sitting.roll("joker")
    sitting.play(0, "swap", a=2, b=6)
    assert parts(sitting, 0)["ring"] == before
    sitting.roll("turn")
    assert re.findall(r'data-hour="(\d+)"', parts(sitting, 0)["ring"]) == ["1", "3", "5", "7", "9", "11"]
    sitting.roll("turn")
    assert parts(sitting, 0)["ring"] == before


def test_a_replay_opens_everything_and_has_no_controls():
    sitting = CocoSitting()
    opened = re.findall(r'data-hour="(\d+)" data-colour="(\d)"', page(sitting, None, replay_scene))
    assert {int(hour): int(colour) for hour, colour in opened} == sitting.colours
    assert "<button" not in page(sitting, None, replay_scene) + page(sitting, 0, replay_scene)


def test_a_watcher_and_a_paused_seat_have_no_controls():
    sitting = CocoSitting()
    assert "Roll the die" in page(sitting, 0)
    assert "<button" not in page(sitting, None)
    sitting.play(None, "pause")
    assert "<button" not in page(sitting, 0)


def test_names_stay_text():
    sitting = CocoSitting()
    sitting.roll("turn")
    assert "&lt;b&gt;Jonas" in parts(sitting, 0)["ask"]
    assert "<b>" not in page(sitting, 0)


@pytest.mark.parametrize(
    ("event", "words"),
    [
        ({"type": "look", "seat": 2, "hour": 7}, "Zoë looks into the coconut at 7 o’clock."),
        (
            {"type": "guess", "seat": 0, "hour": 4, "colour": 5, "took": True},
            "Mira guesses purple at 4 o’clock, and wins a monkey!",
        ),
        (
            {"type": "guess", "seat": 0, "hour": 4, "colour": 0, "took": False},
            "Mira guesses red at 4 o’clock, and gets no monkey.",
        ),
    ],
)
def test_moves_in_words(event, words):
    assert describe("coco", event, NAMES) == words


def said(html):
    return re.findall(r'data-say="([^"]*)"', html)


def test_the_voice_is_the_same_whatever_is_inside():
    """Red is at 12 o'clock, and its seat has one already: a right guess of it must sound like a wrong one."""
    heard = set()
    for hour in (12, 2, 4):
        sitting = CocoSitting()
        sitting.arrange(monkeys=((0,), (), ()))
        sitting.roll("guess")
        events = sitting.play(0, "guess", hour=hour, colour=0)
        heard.add((*spoken("coco", events, company()), *said(page(sitting, 0))))
    assert heard == {("Mira says red. No monkey this time.", "Look, and remember!")}


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_task_on_a_shared_device_has_a_face_and_a_voice_and_no_hour(variant):
    rules, players = CocoSitting().rules, VARIANTS[variant].players[0]
    names, seats, kinds = tuple(f"Child{seat}" for seat in range(players)), tuple(range(players)), set()
    seated = company(names)._replace(devices=(0,) * players, avatars=tuple(f"face-{n}" for n in seats))
    for moment in random_match("coco", variant, players, devices=seated.devices, helped=(0,), target=4):
        sentences = spoken("coco", moment.events, seated)
        scene = scene_for(rules, moment.table, seated, 0, seats)
        drawn = coco.parts(scene)
        assert "data-colour" not in drawn["inside"] + drawn["notes"]
        if kind := "".join(re.findall(r'data-kind="(\w+)"', drawn["ask"])):
            kinds.add(kind)
            assert f"{names[scene.seat]}! " in said(drawn["ask"])[0]
            assert f"#face-{scene.seat}" in drawn["ask"]
        assert "clock" not in " ".join(sentences + said(drawn["ask"]))
    assert kinds == {"look", "roll", "swap", "guess", "joker"}


def test_a_page_that_did_not_lift_the_cover_says_only_who_is_looking():
    sitting = Sitting("coco", "standard", 3, devices=(0, 0, 0), helped=(0,))
    sitting.play(0, "look", hour=2)
    sitting.play(0, "uncover")
    drawn = coco.parts(scene_for(sitting.rules, sitting.table, company()._replace(devices=(0, 0, 0)), 0))
    assert strip_tags(drawn["ask"]).split() == ["Mira", "is", "looking…"]


def test_notes_go_to_their_seat_alone_and_know_a_coconut_that_has_run_out():
    sitting = CocoSitting("big-table", 7, helped=(0,))
    seated = company(("Mira",) * 7)

    def notes(seat):
        drawn = coco.parts(scene_for(sitting.rules, sitting.table, seated, seat))
        return re.findall(r'data-hour="(\d+)" data-colour="(\d?)"', drawn["notes"])

    assert [notes(seat) for seat in (0, 1, None)] == [[("12", "0")], [], []]
    sitting.arrange(monkeys=((), *[(0,)] * 6))
    assert notes(0) == [("12", "")]


def test_a_short_target_shows_as_so_many_slots():
    sitting = CocoSitting("expert", target=3)
    sitting.guess(4, 2)
    sitting.guess(4, 5)
    slots = [re.findall(r'class="slot (\w+)"', parts(sitting, None)[f"seat-{seat}"]) for seat in (0, 1)]
    assert slots == [["held", "free", "free"], ["free", "free", "free", "banned"]]


def test_each_face_of_the_die_has_words_of_its_own():
    told = {describe("coco", {"type": "roll", "seat": 0, "symbol": symbol}, NAMES) for symbol in DIE}
    assert len(told) == 5


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_match_uses_only_pictures_that_exist_and_sends_little(variant):
    rules, players = CocoSitting().rules, min(max(VARIANTS[variant].players[0], 4), 7)
    seated, moments = company(("Mira",) * players), random_match("coco", variant, players)[:400]
    sent, before = [], {}
    for moment in moments:
        now = coco.parts(scene_for(rules, moment.table, seated, 0))
        sent += [html for name, html in now.items() if before.get(name) != html]
        before = now
    for sheet, symbol in set(re.findall(r'art/([\w.-]+)#([\w-]+)"', "".join(sent))):
        assert f'<symbol id="{symbol}"' in (ART / sheet).read_text()
    assert 100 < len(json.dumps(sent)) / len(moments) < 1500
