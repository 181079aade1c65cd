from statistics import mean, median

import pytest
from django.utils.translation import override

from stats.charts.tables import Count, length_chart
from stats.models import TableTally


def note_for(times_by_length):
    counts = [Count(TableTally.LENGTH, 2, length, times, 0) for length, times in times_by_length.items()]
    return length_chart(counts, "coco").note


@pytest.mark.parametrize("lengths", [[7], [9, 4], [3, 3, 8], [5, 5, 6, 40], [1, 9, 9, 9], [30, 2, 2, 30, 11]])
def test_the_mean_and_the_median_are_those_of_the_matches(lengths):
    note = note_for({length: lengths.count(length) for length in lengths})
    figures = f"mean {mean(lengths):.1f}, median {median(lengths):g}. Matches: {len(lengths)}."
    assert note == f"Rolls in a match: {figures}"


def test_they_have_the_decimal_mark_of_the_language():
    with override("nl"):
        assert note_for({10: 1, 21: 1}).count("15,5") == 2


def test_they_come_from_the_counts_alone():
    assert note_for({10: 10**7, 21: 10**7}) == "Rolls in a match: mean 15.5, median 15.5. Matches: 20000000."
