"""A league is played in a family of variants: the table's size picks the member."""

from collections.abc import Sequence

from games.catalogue import CATALOGUE
from games.labels import game_and_variant
from games.rules import GAMES, variant_for

TABLE_SIZES = range(2, 9)


def label(game: str, variant: str) -> str:
    return game_and_variant(game, variant)


def choices() -> list[tuple[str, str]]:
    """One "game/variant" for each family, under the name of its first member."""
    first: dict[tuple[str, str], str] = {}
    for game, rules in GAMES.items():
        for variant in rules.variants.values():
            first.setdefault((game, variant.family), variant.key)
    return [(f"{game}/{variant}", label(game, variant)) for (game, _), variant in first.items()]


def head_of(game: str, variant: str) -> str:
    """The choice that stands for this variant's family."""
    variants = GAMES[game].variants
    return next(f"{game}/{key}" for key, each in variants.items() if each.family == variants[variant].family)


def every_game() -> list[str]:
    """A rotation of each game in its usual way."""
    return [head_of(key, game.usual_variant) for key, game in CATALOGUE.items()]


def split(choice: str) -> tuple[str, str]:
    game, _, variant = choice.partition("/")
    return game, variant


def legal_sizes(rotation: Sequence[str]) -> list[int]:
    """The table sizes at which every game of the rotation can be played."""
    return [size for size in TABLE_SIZES if all(variant_for(*split(each), size) for each in rotation)]


def sizes_of(game: str, variant: str) -> range:
    """Of the variant's whole family."""
    legal = legal_sizes([f"{game}/{variant}"])
    return range(legal[0], legal[-1] + 1)


def played_as(rotation: Sequence[str]) -> set[tuple[str, str]]:
    """Every game and variant that a table of this rotation can come to."""
    found = ((game, variant_for(game, head, n)) for game, head in map(split, rotation) for n in TABLE_SIZES)
    return {(game, variant) for game, variant in found if variant}
