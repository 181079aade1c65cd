"""Charts are plain pictures, and the quick select box draws what Django's would."""

from base64 import b64decode
from datetime import date
from xml.etree import ElementTree

import pytest
from django import forms
from pytest_django.asserts import assertHTMLEqual

from stats.charts import bar_chart, line_chart, rate_chart
from stats.rates import Rate, luck_at
from stats.widgets import QuickSelect


def pictures():
    charts = [
        rate_chart("", [("Mira", Rate(9, 4, 9 * luck_at(3))), ("Jonas", Rate(1, 0, luck_at(2)))], "", ""),
        line_chart("", {"Mira": [(0, 0), (1, 3)], "Jonas": [(0, 0), (2, 1.5)]}, "Round", "", ""),
        line_chart("", {"Mira": [(date(2025, 3, 17), 1000)]}, "", "", ""),
        line_chart("", {"</script><script>": [(0, 0), (1, 3)]}, "</script>", "", ""),
        bar_chart("", [("1–5", 2), ("6–10", 7)], "Rolls", "", ""),
    ]
    return [b64decode(chart.image.split(",")[1]) for chart in charts]


def test_pictures_are_well_formed_and_hold_no_script():
    for picture in pictures():
        assert ElementTree.fromstring(picture).findall(".//{*}g")
        assert b"<script" not in picture
        assert b"window.pygal" not in picture


def test_a_kept_picture_serves_only_the_same_figures_and_words():
    def image(name, wins):
        return rate_chart("", [(name, Rate(9, wins, 9 * luck_at(3)))], "", "").image

    assert image("Mira", 4) is image("Mira", 4)
    assert len({image("Mira", 4), image("Mira", 5), image("Zoë", 4)}) == 3


@pytest.mark.parametrize("value", [None, "", "7", 7, '"><b>', "unknown"])
def test_the_quick_select_draws_what_djangos_does(value):
    choices = [("", "All"), (7, "<i>Seven</i>"), ('A "club" & <more>', [('"><b>', "Mira's")])]
    ours, theirs = (kind({"class": "wide"}, choices) for kind in (QuickSelect, forms.Select))
    attrs = {"id": "id_who", "aria-invalid": "true"}
    assertHTMLEqual(ours.render("who", value, attrs), theirs.render("who", value, attrs))
