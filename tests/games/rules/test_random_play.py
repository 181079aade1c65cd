import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from games.rules import GAMES
from games.rules import table as tables
from games.rules.base import IllegalMove
from games.rules.chance import Chance, StoredChance
from tests.games.rules.harness import EVERY_TABLE, any_move, random_match, some_of, twin

pytestmark = pytest.mark.parametrize(("game", "variant", "players"), EVERY_TABLE)


def test_a_match_ends_by_the_rules(game, variant, players):
    rules, table = GAMES[game], random_match(game, variant, players)[-1].table
    played, outcome = rules.variants[variant], tables.outcome(rules, table)
    assert max(rules.scores(table.game)) >= played.target or table.game.round == played.last_round
    assert outcome.void != any(place.won for place in outcome.places)
    assert not tables.prompts(rules, table)


def test_monkeys_and_cards_are_conserved(game, variant, players):
    taken = Counter()
    for moment in random_match(game, variant, players):
        state = moment.table.game
        if game == "dance":
            held = [card for hand in state.hands for card in hand]
            assert sorted([*state.cards, *state.box, *held]) == list(range(25))
            assert len(state.grid) == 25
            assert state.phase != "bend" or len(state.cards) >= 10
            assert all(state.coconuts_left(seat) >= 0 for seat in state.seats)
        else:
            taken.update(event["colour"] for event in moment.events if event.get("took"))
            assert Counter(colour for held in state.monkeys for colour in set(held)) == taken
            assert max(taken.values(), default=0) <= 6
            assert sorted(state.ring) == list(range(6))


def test_an_illegal_move_changes_nothing_and_draws_no_luck(game, variant, players):
    rules, luck, refused = GAMES[game], random.Random(0), 0
    for moment in some_of(random_match(game, variant, players), 10):
        for seat in luck.choices(range(players), k=15):
            chance = Chance(luck)
            try:
                tables.apply(rules, moment.table, seat, any_move(game, luck), chance, moment.at)
            except IllegalMove:
                refused += 1
                assert chance.draws == []
            else:
                assert seat in tables.prompts(rules, moment.table)
        hash(moment.table)  # fails if any piece of it could be changed in place
    assert refused


def test_a_stored_match_replays_to_the_same_states(game, variant, players):
    rules, (first, *moments) = GAMES[game], random_match(game, variant, players)
    rows = json.loads(json.dumps([[m.at, m.seat, m.move, m.draws, m.events] for m in moments]))
    table = tables.set_up(rules, variant, "normal", ["person"] * players, None, StoredChance(first.draws))
    for moment, (at, seat, move, draws, events) in zip(moments, rows, strict=True):
        step = tables.apply(rules, table, seat, move, StoredChance(draws), at)
        table = step.state
        assert (table, list(step.events)) == (moment.table, events)


def test_a_token_is_never_used_for_two_prompts(game, variant, players):
    rules, spent = GAMES[game], set()
    asked = [
        {(seat, prompt.token) for seat, prompt in rules.prompts(moment.table.game).items()}
        for moment in random_match(game, variant, players)
    ]
    for before, after in pairwise(asked):
        spent |= before - after
        assert not after & spent


def test_what_a_seat_may_not_know_does_not_change_its_view(game, variant, players):
    rules, luck, noticed = GAMES[game], random.Random(0), 0
    for moment in some_of(random_match(game, variant, players), 30):
        for seat in (None, *range(players)):
            other = twin(game, moment.table, seat, luck)
            assert rules.view(other.game, seat) == rules.view(moment.table.game, seat)
            noticed += rules.open_view(other.game) != rules.open_view(moment.table.game)
    assert noticed
