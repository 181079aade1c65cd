"""Runs every file of worked rounds, so that a new ruling is a new case."""

import json
from pathlib import Path

import pytest

from games.rules.dance.scoring import score_round
from games.rules.dance.variants import VARIANTS

FILES = sorted((Path(__file__).parents[2] / "cases").glob("dance_scoring*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_text(encoding="utf-8"))]


def test_there_are_cases_for_each_way_to_play():
    assert {VARIANTS[case["variant"]].mode for case in CASES} == {"classic", "duel", "simple"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_round(case):
    variant = VARIANTS[case["variant"]]
    score = score_round(
        variant, case["round"], case["before"], case["poses"], case["coconuts"], case.get("bender")
    )
    won = [list(cards) for cards in score.won]
    assert {"won": won, "after": list(score.after), "picks_a_card": score.picks_a_card} == case["expect"]
