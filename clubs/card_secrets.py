"""What is printed on a child's card: the key in its QR code, an easy password and a picture PIN.

Each is worked out from the card's seed and the site's secret key. So a card can be printed again, the
database alone gives none of them away, and making 200 accounts needs no slow password hash.
Any change to the lists or sums here, or to a language's card-words.txt, makes every printed card void.
"""

from functools import cache

from django.conf import settings
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy, to_locale

from accounts.names import LONGEST_FOLDED

_WORD_LINES = """
ant bag bat bed bell bike bird boat book box bug bus cake camp cap car cat clap coat corn
cow crab cub cup desk dog doll drum duck egg elf elk fan farm fern fish flag fox frog game
gem gift goat gold hand harp hat hen hill hop hug hut ink jam jar jet jug jump king kite
lake lamp leaf leg lid lion log map milk mint moon moth mud mug nest net oak owl pan park
pen pond pup ring rock rug sand ship sock song star sun swan tent toy tree van web wolf zoo
"""
WORDS = _WORD_LINES.split()
PICTURES = {
    "banana": _("Banana"),
    "apple": _("Apple"),
    "fish": _("Fish"),
    "sun": pgettext_lazy("picture", "Sun"),  # without a context, it would replace Django's short Sunday
    "moon": _("Moon"),
    "tree": _("Tree"),
    "house": _("House"),
    "car": _("Car"),
    "ball": _("Ball"),
    "flower": _("Flower"),
    "boat": _("Boat"),
    "umbrella": _("Umbrella"),
}
PIN_LENGTH = 3


def key(seed: str) -> str:
    return _digest(seed, "key").hex()[:24]


@cache
def words_in(language: str) -> list[str]:
    if language == "en-gb":
        return WORDS
    return str((settings.LOCALE_DIR / to_locale(language) / "card-words.txt").read_text("utf-8")).split()


def password(seed: str, language: str = "en-gb") -> str:
    """One of 90 million, such as "frog sun hat 47"."""
    digits = _pick(seed, "digits", [str(number) for number in range(10, 100)], 1)
    return " ".join(_pick(seed, "words", words_in(language), 3) + digits)


def pin(seed: str) -> list[str]:
    return _pick(seed, "pin", list(PICTURES), PIN_LENGTH)


def is_password(seed: str, typed: str, language: str = "en-gb") -> bool:
    """Capitals, spaces and dashes make no difference."""
    printed = password(seed, language)
    return len(typed) <= LONGEST_FOLDED and constant_time_compare(_plain(typed), _plain(printed))


def _plain(text: str) -> str:
    return "".join(letter for letter in text.lower() if letter.isalnum())


def _digest(seed: str, purpose: str) -> bytes:
    return salted_hmac(f"card.{purpose}", seed, algorithm="sha256").digest()


def _pick(seed: str, purpose: str, choices: list[str], count: int) -> list[str]:
    number = int.from_bytes(_digest(seed, purpose))
    return [choices[number // len(choices) ** place % len(choices)] for place in range(count)]
