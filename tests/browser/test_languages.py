import random

from django.utils.translation import gettext, override
from playwright.sync_api import expect

from games.rules import table as tables
from tests.support.coco import catch_up
from tests.support.matches import good_move, live, started, state_of
from tests.support.people import people
from tests.support.screens import shoot
from tests.support.server import wait_until
from tests.support.voice import LOCAL, listen, wait_to_hear

WAIT_SCALE = 0.02
ROLLS = ("guess",)
LANGUAGES = {"en-US": "en-gb", "de-AT": "de", "fr-CH": "fr", "nl-BE": "nl"}  # the browser's, and what it gets
VOICES = [LOCAL | {"name": language, "lang": locale} for locale, language in LANGUAGES.items()]


def in_each(text, **values):
    said = []
    for language in LANGUAGES.values():
        with override(language):
            said.append(gettext(text) % values)
    assert len(set(said)) == len(LANGUAGES)
    return said


def tap_through(page, prompt, chosen):
    expect(page.locator(".table")).to_have_attribute("data-prompt", prompt.token)
    if "hour" in chosen:
        page.locator(f'button.nut[data-hour="{chosen["hour"]}"]').tap()
    if chosen["type"] == "guess":
        page.locator(f'button[data-colour="{chosen["colour"]}"]').tap()
    elif chosen["type"] in ("roll", "close"):
        page.locator(f"button[data-move*={chosen['type']}]").tap()


def test_four_seats_play_one_match_in_four_languages(visit):
    players = people(4)
    match = started(players, options={"target": 3, "clock": "off"})
    pages = []
    for player, locale in zip(players, LANGUAGES, strict=True):
        page = visit(player, "/healthz", locale=locale, has_touch=True, reduced_motion="reduce")
        listen(page, VOICES)
        page.goto(match.get_absolute_url())
        catch_up(page, match)
        pages.append(page)

    luck, to_roll = random.Random(1), in_each("Your turn! Roll the die.")
    while prompts := tables.prompts((current := live(match)).rules, current.table):
        seat = min(prompts)
        if prompts[seat].kind == "roll":
            wait_to_hear(pages[seat], to_roll[seat])
        tap_through(pages[seat], prompts[seat], good_move(current, seat, luck))
        wait_until(lambda: live(match).move_count > current.move_count)

    winner = [len(held) for held in state_of(match).monkeys].index(3)
    endings = in_each("%(name)s wins!", name=players[winner].name)
    endings[winner] = in_each("You win!")[winner]
    for page, language, ending in zip(pages, LANGUAGES.values(), endings, strict=True):
        wait_to_hear(page, ending)
        assert set(page.evaluate("stub.voicesUsed")) == {language}
        shoot(page, f"ending-{language}")
    for page, again in zip(pages, in_each("Play again"), strict=True):
        expect(page.locator("#rematch")).to_have_text(again)
