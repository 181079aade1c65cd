"""Bringing what someone played as a guest to the account that they have logged in to."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games import reasons
from games.models import Match, Result, ResultChange, Seat
from games.results import changing
from home.merging.actions import retire
from home.people.seats import redraw_tables
from stats.training.records import move_training


@dataclass
class Belongings:
    guest: Player
    account: Player

    def all_matches(self) -> QuerySet[Match]:
        return Match.objects.filter(seats__player=self.guest).exclude(status=Match.Status.CLOSED)

    def matches(self) -> QuerySet[Match]:
        """Those that can move. Nobody has two seats at a table, and strangers never learn a child's name."""
        matches = self.all_matches().exclude(seats__player=self.account)
        if self.account.kind != Player.Kind.CHILD:
            return matches
        people = Seat.objects.filter(match__in=matches).exclude(player__kind=Player.Kind.BOT)
        with_others = people.exclude(player=self.guest).values("match")
        return matches.exclude(pk__in=with_others).exclude(status=Match.Status.OPEN)

    def staying(self) -> int:
        return self.all_matches().count() - self.matches().count()

    def any(self) -> bool:
        return self.matches().exists() or self.guest.dances.exists() or self.has_trained()

    def has_trained(self) -> bool:
        return self.guest.workouts.filter(answered__gt=0).exists()

    def bring(self) -> None:
        for pk in list(self.matches().order_by("pk").values_list("pk", flat=True)):
            self._bring_match(pk)
        self.guest.dances.update(owner=self.account)
        move_training(self.guest, self.account)
        redraw_tables(self.account)
        Player.objects.filter(pk__in=[self.guest.pk, self.account.pk]).recheck_access()
        if not self.all_matches().exists():
            retire(self.guest, self.account)

    @transaction.atomic
    def _bring_match(self, pk: int) -> None:
        """Each in a transaction of its own, since moves wait for the write lock."""
        match = Match.objects.select_for_update().get(pk=pk)  # so that it does not end in between
        if not self.matches().filter(pk=pk).exists():
            return
        match.seats.filter(player=self.guest).update(player=self.account)
        Match.objects.filter(pk=pk, host=self.guest).update(host=self.account)
        for result in Result.objects.filter(match=match):
            with changing(result, ResultChange.Kind.MERGED, self.account, reasons.AS_A_GUEST) as locked:
                locked.placings.filter(player=self.guest).update(player=self.account)
