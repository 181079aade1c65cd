import json
import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from games.live.refusals import SENTENCES
from games.live.sockets import read_message
from games.rules import GAMES
from games.rules.base import IllegalMove

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=9) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=9,
)
moves = st.fixed_dictionaries(
    {"type": st.sampled_from(["look", "swap", "guess", "draft", "ready", "place", "pick"]) | values},
    optional={
        **dict.fromkeys(["hour", "a", "b", "colour", "card"], values),
        "pose": st.lists(st.floats() | st.integers(), min_size=8, max_size=8) | values,
    },
)


@seeded
@given(st.text() | values.map(json.dumps))
def test_any_text_is_a_message_or_a_known_refusal(text):
    message = read_message(text)
    assert message in SENTENCES if isinstance(message, str) else isinstance(message["type"], str)


@seeded
@given(st.sampled_from(list(GAMES.values())), moves)
def test_any_move_is_refused_or_can_be_stored(rules, raw):
    try:
        outcome = json.dumps(rules.read_move(raw), allow_nan=False)
    except IllegalMove as refusal:
        outcome = refusal.code
    assert outcome in SENTENCES or json.loads(outcome)["type"] == raw["type"]


def test_every_refusal_of_a_move_has_a_sentence():
    source = "".join(path.read_text() for path in (Path(__file__).parents[3] / "games").rglob("*.py"))
    assert set(re.findall(r'IllegalMove\("([\w-]+)"\)', source)) - set(SENTENCES) == {"wrong-table-size"}
