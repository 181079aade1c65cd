"""Training through Django's client."""

import re
from datetime import UTC, datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from stats.models import Workout
from stats.training.trainers import trainer_of


class Calendar:
    """Stops Django's clock at noon of a fixed day, and moves it by hand."""

    def __init__(self, monkeypatch):
        self.now = datetime(2021, 3, 4, 12, tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        # A field's default holds the function itself.
        monkeypatch.setattr(Workout._meta.get_field("started_at"), "_get_default", lambda: self.now)

    def advance(self, **span):
        self.now += timedelta(**span)


def wrong_answer(game, task):
    right = trainer_of(game).solution(task)
    if game == "coco":
        return str((int(right) + 1) % 12 + 1)
    if task["kind"] == "bend":
        return " ".join(map(str, task["pose"]))
    return next(str(card) for card in task["cards"] if str(card) != right)


class Tab:
    """A workout's page, which has begun. `step` is what the server sent last."""

    def __init__(self, client, route, arg, who=None):
        self.client = client
        self.step = client.post(
            reverse(f"training:{route}", args=[arg], query={"who": who.pk} if who else None)
        )
        self.pk = self.step.context["workout"].pk

    @property
    def workout(self):
        return Workout.objects.get(pk=self.pk)

    @property
    def is_over(self):
        return 'data-step="ending"' in self.step.text

    def send(self, answer):
        number = re.search(r'name="number" value="(\d+)"', self.step.text)[1]
        return self.client.post(
            reverse("training:answer", args=[self.pk]), {"number": number, "answer": answer}
        )

    def answer(self, right=True):
        game, task = self.workout.game, self.step.context["task"]
        return self.send(trainer_of(game).solution(task) if right else wrong_answer(game, task))

    def go_on(self):
        self.step = self.client.post(reverse("training:next", args=[self.pk]))

    def play(self, *rights):
        for right in rights:
            assert self.answer(right).context["verdict"]["right"] == right
            self.go_on()
        return self

    def finish(self, right=True):
        while not self.is_over:
            self.play(right)
        return self
