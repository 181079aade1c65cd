"""The pictures that are made from the deck: the sprite of the cards and coconuts, and the game's cover.

They are kept in static/art/, so that browsers cache them. `manage.py draw_cards` writes them again.
"""

from pathlib import Path

from django.conf import settings

from games.rules.dance.deck import CARDS
from games.tables import monkey

ART: Path = settings.ASSETS_DIR / "static" / "art"


def _document(view_box: str, body: str) -> str:
    source = (ART / "monkey-parts.svg").read_text(encoding="utf-8")
    parts = source[source.index("<defs>") : source.index("</svg>")]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">\n'
        f"<!-- Written by manage.py draw_cards. Do not edit. -->\n{parts}{body}\n</svg>\n"
    )


def cards() -> str:
    symbols = (
        f'<symbol id="card-{card}" viewBox="{monkey.VIEW_BOX}">{monkey.king(pose)}</symbol>'
        for card, pose in enumerate(CARDS)
    )
    coconuts = (
        f'<symbol id="coconut-{seat}" viewBox="-21 -21 42 42">{monkey.coconut(seat)}</symbol>'
        for seat in range(len(monkey.TEAMS))
    )
    return _document("0 0 200 200", "\n".join((*symbols, *coconuts)))


def _leaves(x: int, y: int, turn: int, fill: str) -> str:
    return "".join(
        f'<path d="M0 0Q45-28 105 0 45 28 0 0z" transform="translate({x} {y}) rotate({turn + fan})" '
        f'fill="{fill}" stroke="#0f4a2c" stroke-width="2"/>'
        for fan in (-38, 38, 0)
    )


def cover() -> str:
    rays = "".join(
        f'<path d="M0 0l-42-320h84z" transform="translate(200 150) rotate({turn})" fill="#ffd45e"/>'
        for turn in range(0, 360, 30)
    )
    notes = "".join(
        f'<path d="M0 0v-22l16-4v22M0-16l16-4M-5 1h1M11-3h1" transform="translate({x} {y}) rotate({turn})" '
        f'fill="none" stroke="#7a2c8f" stroke-width="4" stroke-linejoin="round" stroke-linecap="round"/>'
        f'<path d="M-4 1h0M12-3h0" transform="translate({x} {y}) rotate({turn})" stroke="#7a2c8f" '
        f'stroke-width="11" stroke-linecap="round"/>'
        for x, y, turn in ((72, 112, -14), (318, 104, 12))
    )
    pose = (222, 240, 18, 282, 102, 102, 12, 6)
    scene = (
        f'<path d="M0 0h400v300H0z" fill="#ffc23d"/>{rays}',
        '<path d="M0 250q200-44 400 0v50H0z" fill="#3d9e4f"/>',
        '<path d="M0 280q200-30 400 0v20H0z" fill="#2c8342"/>',
        _leaves(-12, -8, 40, "#2c9a4c") + _leaves(412, -8, 140, "#1f8545") + notes,
        '<g transform="translate(200 128) rotate(-4)">'
        '<rect x="-96" y="-100" width="192" height="204" rx="18" '
        f'fill="#fffaf0" stroke="{monkey.OUTLINE}" stroke-width="4"/>'
        f'<g transform="translate(0 4) scale(.93)">{monkey.king(pose)}</g></g>',
        f'<g transform="translate(72 216) rotate(-6) scale(.74)">{monkey.toy(pose, 0, face="ooh")}</g>',
        f'<g transform="translate(326 216) rotate(5) scale(.74)">{monkey.toy(pose, 1, face="aah")}</g>',
        *(
            f'<g transform="translate({x} 268)">{monkey.coconut(seat)}</g>'
            for seat, x in ((2, 178), (3, 222))
        ),
    )
    return _document("0 0 400 300", "\n".join(scene))


def pictures() -> dict[Path, str]:
    return {ART / "cards.svg": cards(), ART / "dance-cover.svg": cover()}
