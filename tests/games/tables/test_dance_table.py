import random
import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils.html import strip_tags

from games.rules import GAMES
from games.rules import table as tables
from games.rules.chance import Chance
from games.rules.dance.deck import CARDS, REST
from games.rules.dance.variants import VARIANTS
from games.tables import describe, parts_for, spoken
from games.tables.parts import drawing_in
from games.tables.scene import Company, replay_scene, scene_for
from tests.games.rules.harness import random_match

RULES = GAMES["dance"]
NAMES = ("Mira", "<b>Jo</b>", "Zoë", "Léa")


def company(players):
    return Company("key", NAMES[:players], ("avatar-0",) * players, 0, guided=False)


class Round:
    def __init__(self, variant, *poses, **options):
        self.chance, self.company = Chance(random.Random(1)), company(len(poses))
        self.table = tables.set_up(RULES, variant, "normal", ["person"] * len(poses), 0, self.chance, options)
        for seat, pose in enumerate(poses):
            if pose:
                self.play(seat, {"type": "ready", "pose": list(pose)})

    def play(self, seat, move, now=0):
        self.table = tables.apply(RULES, self.table, seat, move, self.chance, now).state

    def holding(self, *counts):
        hands = tuple((24,) * count for count in counts)
        self.table = replace(self.table, game=replace(self.table.game, hands=hands))
        return self

    def search(self, *coconuts):
        self.play(None, tables.CLOCK)
        for seat, card, ms in coconuts:
            self.play(seat, {"type": "place", "card": card}, ms)
        if self.table.game.phase == "search":
            self.play(None, tables.CLOCK, 30_000)
        return self

    def parts(self, seat):
        return parts_for(scene_for(RULES, self.table, self.company, seat))

    @property
    def outcomes(self):
        """Each player's part of the scoring screen, as a screen reader has it."""
        columns = self.parts(None)["scoring"].split('<div class="outcome')[1:]
        return [text_of(f"<div {column}") for column in columns]

    @property
    def scoring(self):
        return " ".join(self.outcomes)

    @property
    def net_changes(self):
        return re.findall(r'class="net">(.*?)<', self.parts(None)["scoring"])

    @property
    def paid_marks(self):
        return self.parts(None)["scoring"].count('class="change loss"')


def text_of(html):
    return " ".join(unescape(strip_tags(html)).split())


def task_of(html):
    return " ".join(text_of(words) for words in re.findall(r"data-say>(.*?)<", html))


def test_the_scoring_gives_each_reason_and_margin_under_the_right_name():
    played = Round("classic", *CARDS[:4]).holding(0, 0, 1, 0)
    played.search((3, 2, 3200), (1, 2, 4100), (2, 2, 5000), (0, 9, 6000), (3, 0, 7000))
    assert played.outcomes == [
        "Mira 0 Mira: nobody's card Mira: bent like card 1",
        "<b>Jo</b> 0 <b>Jo</b>: 0.9 s too late <b>Jo</b>: bent like card 2",
        "Zoë −1 Zoë: own card −1 Zoë: bent like card 3",
        "Léa +2 Léa: first, in 3.2 s +1 Léa: first, in 7.0 s +1 Léa: bent like card 4",
    ]


def test_the_scoring_shows_no_words_but_names():
    played = Round("classic-beginner", CARDS[0], CARDS[1], REST).search((0, 1, 1), (1, 1, 2), (2, 9, 3))
    shown = re.sub(r'<span class="visually-hidden">.*?</span>', "", played.parts(0)["scoring"])
    assert text_of(shown) == "Mira +1 +1 <b>Jo</b> 0 Zoë 0"
    assert "nobody pays" not in text_of(played.parts(0)["call"])
    assert 'aria-label="nobody pays"' in played.parts(0)["call"]


def test_a_seats_name_stays_text():
    assert "<bdi>&lt;b&gt;Jo&lt;/b&gt;</bdi>" in Round("duel", None, None).parts(0)["who-1"]


@pytest.mark.parametrize("part", ["scoring", "who-0"])
def test_a_part_that_was_drawn_in_one_language_is_not_shown_in_another(part):
    played = Round("duel", CARDS[0], REST).search()
    assert "not connected" in played.parts(0)[part]
    with drawing_in("de"):
        assert "not connected" not in played.parts(0)[part]
    assert "not connected" in played.parts(0)[part]


def test_a_photo_finish_shows_its_margin():
    assert "0.004 s too late" in Round("classic", *CARDS[:3]).search((0, 2, 3200), (1, 2, 3204)).scoring


def test_a_shared_card_is_marked_on_both_monkeys_and_on_the_coconut():
    played = Round("classic", CARDS[0], CARDS[0], CARDS[1]).holding(0, 0, 1).search((2, 0, 900))
    assert [outcome.count("same card as another") for outcome in played.outcomes] == [1, 1, 0]
    assert "Zoë: shared card −1" in played.scoring
    assert played.parts(0)["scoring"].count("#banned") == 3


@pytest.mark.parametrize(
    ("variant", "paid"), [("classic-beginner", 0), ("classic", 1), ("classic-professional", 2)]
)
def test_only_what_is_paid_is_marked_as_paid(variant, paid):
    played = Round(variant, CARDS[0], CARDS[1], REST).holding(1, 1, 1)
    assert played.search((0, 9, 900)).paid_marks == paid


@pytest.mark.parametrize("held", [(0, 0, 0), (1, 0, 0), (0, 1, 1), (2, 0, 2), (3, 3, 3)])
def test_nobody_is_shown_paying_a_card_that_they_do_not_have(held):
    played = Round("classic-professional", CARDS[0], CARDS[1], REST).holding(*held)
    played.search((0, 0, 1), (0, 9, 2), (1, 8, 3), (2, 7, 4))
    lost = [had - len(hand) for had, hand in zip(held, played.table.game.hands, strict=True)]
    assert played.paid_marks == sum(lost)
    assert played.net_changes == [f"−{cards}" if cards else "0" for cards in lost]


def test_a_card_won_in_the_round_pays_for_a_fault():
    played = Round("classic-professional", *CARDS[:3]).search((0, 9, 1), (1, 9, 2), (0, 1, 3))
    assert played.net_changes == ["0", "0", "0"]
    assert ["−1" in outcome for outcome in played.outcomes] == [True, False, False]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([(None, "call-time")], "Time was called before anyone had scored."),
        ([(None, "void")], "An organiser called it off."),
        ([(0, "leave"), (1, "leave"), (None, "clock")], "Everyone left the table."),
        ([(0, "leave"), (1, "leave"), (None, "call-time")], "Everyone left the table."),
    ],
)
def test_a_void_table_says_why(moves, why):
    played = Round("duel", None, None)
    for seat, kind in moves:
        played.play(seat, {"type": kind})
    assert why in played.parts(0)["ending"]


def test_a_mis_bent_monkey_lies_over_its_nearest_card_with_the_joint_marked():
    played = Round("duel", CARDS[0], (*CARDS[5][:7], CARDS[5][7] + 33)).search()
    assert played.outcomes == [
        "Mira +1 Mira: may take any card +1 Mira: bent like card 1",
        "<b>Jo</b> 0 <b>Jo</b>: mis-bent, right shin 33° off",
    ]
    html = played.parts(0)["scoring"]
    assert "#card-5" in html
    assert html.count('class="off"') == 1


def test_a_duels_second_coconut_after_a_wrong_first_is_explained():
    assert "Mira: first coconut was wrong" in Round("duel", *CARDS[:2]).search((0, 9, 1), (0, 0, 2)).scoring


def test_the_page_does_not_tell_whether_the_first_coconut_of_a_duel_was_right():
    def call_after(card, guided=False):
        played = Round("duel", *CARDS[:2])
        played.company = played.company._replace(guided=guided)
        played.play(None, tables.CLOCK)
        played.play(0, {"type": "place", "card": card})
        return played.parts(0)["call"]

    assert call_after(1) == call_after(9) == call_after(1, guided=True)
    assert task_of(call_after(9)) == "Now cover your own card!"
    assert " ".join(map(str, CARDS[0])) in call_after(9)
    assert task_of(call_after(9, guided=True)) == "Find the other monkey's card!"


@pytest.mark.parametrize(("cards", "side"), [(9, 3), (16, 4), (25, 5)])
def test_a_coconut_lies_on_its_card_at_each_size_of_table(cards, side):
    played = Round("duel", REST, REST, cards=cards)
    played.play(None, tables.CLOCK)
    played.play(0, {"type": "place", "card": played.table.game.grid[-2]})
    assert f"pile row-{side - 1} column-{side - 2}" in played.parts(1)["coconuts"]


def test_whoever_is_ready_sees_who_still_bends():
    call = Round("classic", CARDS[0], CARDS[1], None).parts(0)["call"]
    assert re.findall(r"whose team-(\d)", call) == ["2"]


def test_every_seat_is_told_when_one_goes_on_from_the_scoring():
    played = Round("classic", CARDS[0], CARDS[1], CARDS[2]).search()
    assert "is ready to go on" not in played.parts(1)["tally-0"]
    played.play(0, {"type": "next"}, 30_000)
    assert all("is ready to go on" in played.parts(seat)["tally-0"] for seat in range(3))


def test_the_finale_shows_the_winners_own_face():
    played = Round("classic", None, None, None).holding(0, 2, 1)
    played.company = played.company._replace(avatars=("avatar-0", "avatar-4", "avatar-7"))
    played.play(None, {"type": "call-time"})
    assert re.findall(r"#(avatar-\d+)", played.parts(0)["finale"]) == ["avatar-4"]


def test_whoever_bends_the_one_monkey_is_shown_and_named():
    call = Round("simple", None, None, None).parts(2)["call"]
    assert task_of(call) == "Mira bends the monkey."
    assert 'data-lit="0"' in call


@pytest.mark.parametrize(
    ("variant", "warned"), [("classic-beginner", [3]), ("duel-beginner", [3]), ("classic", [])]
)
def test_a_player_is_warned_when_mistakes_begin_to_cost(variant, warned):
    played = Round(variant, *[None] * VARIANTS[variant].players[0])

    def task_in(number):
        played.table = replace(played.table, game=replace(played.table.game, round=number))
        return task_of(played.parts(0)["call"])

    assert [number for number in range(1, 6) if "a mistake costs a card" in task_in(number)] == warned


def test_a_draft_changes_only_the_benders_own_note():
    played = Round("duel", None, None)
    before = [played.parts(seat) for seat in (0, 1, None)]
    played.play(0, {"type": "draft", "pose": list(CARDS[3])})
    after = [played.parts(seat) for seat in (0, 1, None)]
    assert [name for name in after[0] if after[0][name] != before[0][name]] == ["draft"]
    assert after[1:] == before[1:]


def test_an_open_replay_shows_the_monkeys_and_their_cards_before_the_reveal():
    played = Round("duel", CARDS[3], None)
    parts = parts_for(replay_scene(RULES, played.table, played.company, None))
    row, column = divmod(played.table.game.grid.index(3), 5)
    assert " ".join(map(str, CARDS[3])) in parts["figure-0"]
    assert parts["coconuts"].count("owner") == 1
    assert f"owner row-{row} column-{column}" in parts["coconuts"]
    assert "<button" not in "".join(parts.values())


def test_a_score_in_words():
    event = {"type": "score", "won": [[0, 7], [], []], "paid": [0, 0, 2], "mis_bent": [2]}
    assert describe("dance", event, NAMES[:3]) == (
        "Mira wins card 1. Mira wins card 8. Zoë's monkey matches no card. Zoë pays 2 cards."
    )
    assert spoken("dance", [event], company(3)) == [
        "Mira gets 2 cards! Oops, Zoë's monkey is not like the card. Zoë gives 2 cards back."
    ]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_moment_of_a_match_can_be_drawn_and_told(variant):
    players = VARIANTS[variant].players[-1]
    ids = set()
    for moment in random_match("dance", variant, players):
        parts = parts_for(scene_for(RULES, moment.table, company(players), 0))
        ids.add(tuple(parts))
        assert NAMES[1] not in "".join(parts.values())
        assert all(describe("dance", event, NAMES[:players]) for event in moment.events)
        assert not re.search(r"card \d|%", " ".join(spoken("dance", moment.events, company(players))))
    assert len(ids) == 1


def test_the_scoring_has_the_french_space_before_its_colons():
    played = Round("duel", CARDS[0], REST).search()
    assert "</bdi>: " in played.parts(0)["scoring"]
    with drawing_in("fr"):
        assert "</bdi>\xa0: " in played.parts(0)["scoring"]
