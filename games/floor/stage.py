"""What templates/games/floor/stage.html needs."""

import json
from typing import Any

from django.templatetags.static import static
from django.utils.safestring import mark_safe

from games.floor import forms
from games.rules.dance.deck import CARDS, REST
from games.tables import monkey


def stage_context(dance: dict[str, Any], leads: bool) -> dict[str, Any]:
    pose = CARDS[dance["cards"][dance["step"]]] if dance["cards"] else REST
    set_up = {
        "dance": dance,
        "poses": CARDS,
        "rest": REST,
        "mostSteps": forms.MOST_STEPS,
        "tempos": {"slowest": forms.SLOWEST, "fastest": forms.FASTEST, "step": forms.TEMPO_STEP},
    }
    return {
        "set_up": json.dumps(set_up),
        "king": mark_safe(monkey.king(pose, static(monkey.PARTS))),
        "view_box": monkey.VIEW_BOX,
        "deck": range(len(CARDS)),
        "leads": leads,
    }
