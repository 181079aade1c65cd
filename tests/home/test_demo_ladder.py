import pytest
from django.utils import timezone

from games.ladder import highest_beaten
from games.models import Result
from home.demo.ladder import climb_ladders
from tests.support.people import person


@pytest.mark.django_db
def test_the_sample_owner_has_climbed_both_ladders():
    owner = person()
    climb_ladders(owner, 100)
    assert set(highest_beaten([owner.pk])[owner.pk]) == {"coco", "dance"}
    assert Result.objects.filter(played_at__lt=timezone.now()).count() == 8
