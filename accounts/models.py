import re
import secrets
from collections.abc import Iterator
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.faces import FACE_NAMES
from accounts.languages import language_choices
from accounts.names import (
    GUEST_NAME,
    LONGEST_FOLDED,
    LONGEST_NAME,
    check_not_reserved,
    fold_name,
    login_spelling,
    tidy_name,
    translated_name,
)

AVATARS = [_(name) for name in FACE_NAMES]
# Each has a colour of its own in avatars.svg, for those who cannot read.
BOT_NAMES = ("Bongo", "Kiki", "Mango", "Zuzu", "Pogo", "Lulu", "Tiki", "Nacho")


def random_avatar() -> int:
    return secrets.randbelow(len(AVATARS))


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        if user := next(self.known_as(username or ""), None):
            return user
        raise self.model.DoesNotExist

    def known_as(self, name: str) -> Iterator["User"]:
        """Who logs in with this name or shows it, the closest first. Only older accounts can be several."""
        if len(name) > LONGEST_FOLDED:
            return
        exact, folded = login_spelling(name), fold_name(name)
        yield from self.filter(username=exact)
        others = self.exclude(username=exact).order_by("pk")
        first, *rest = re.split("['\"-]", folded)
        if rest:
            near = others.filter(username__startswith=first, username__endswith=rest[-1])
            yield from (user for user in near if fold_name(user.username) == folded)
        # No database folds as Python does, but most people show their log-in name.
        renamed = others.filter(player__kind=Player.Kind.PERSON).exclude(username=Lower("player__name"))
        for pk, username, shown in renamed.values_list("pk", "username", "player__name"):
            if fold_name(shown) == folded and fold_name(username) != folded:
                yield from self.filter(pk=pk)

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **extra_fields: Any
    ) -> "User":
        """With a player, since only here is the name still as it was typed."""
        check_not_reserved(username)
        user = super().create_superuser(username, email, password, **extra_fields)
        Player.objects.using(self._db).create(user=user, name=tidy_name(username)[:LONGEST_NAME])
        return user


class User(AbstractUser):
    """A way to log in. What others see of a person is their `Player`."""

    username = models.CharField(_("log-in name"), max_length=150, unique=True)
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    # The last new password, new card or suspension. Calendar addresses and API tokens from before are void.
    locked_out_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Goes up with a suspension. Django only ignores the sessions meanwhile, and they would work again after.
    session_generation = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    # Empty until they choose one.
    language = models.CharField(
        _("language"), max_length=16, choices=language_choices, blank=True, default="", db_default=""
    )

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = login_spelling(self.username)
        self.email = self.email.lower()  # or allauth would not find it for a reset
        locks_out = self.pk and (getattr(self, "_password", None) is not None or not self.is_active)
        super().save(*args, **kwargs)
        if locks_out:
            self.locked_out_at = timezone.now()
            self.session_generation += not self.is_active
            super().save(update_fields=["locked_out_at", "session_generation"])
            Player.objects.filter(user=self).recheck_access()

    def get_session_auth_hash(self) -> str:
        usual = super().get_session_auth_hash()
        return f"{usual}:{self.session_generation}" if self.session_generation else usual

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return login_spelling(username) if isinstance(username, str) else username

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class PlayerQuerySet(models.QuerySet["Player"]):
    def recheck_access(self) -> None:
        """Ends these players' open sockets, on every worker. Those who may still come in reconnect."""
        self.update(access_changed_at=timezone.now())


class Player(models.Model):
    """Anyone who can hold a seat or a place in a result."""

    class Kind(models.TextChoices):
        PERSON = "person", _("has an account")
        CHILD = "child", _("has an account made by a club")
        GUEST = "guest", _("guest")
        NAME = "name", _("only a name in a club")
        BOT = "bot", _("bot")
        DELETED = "deleted", _("deleted")

    user = models.OneToOneField(User, null=True, blank=True, on_delete=models.SET_NULL, related_name="player")
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.PERSON)
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    avatar = models.PositiveSmallIntegerField(
        _("monkey"), choices=list(enumerate(AVATARS)), default=random_avatar
    )
    bot_level = models.CharField(max_length=8, blank=True)
    created_at = models.DateTimeField(_("created at"), default=timezone.now)
    access_changed_at = models.DateTimeField(null=True, blank=True, db_index=True, editable=False)

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name, verbose_name_plural = _("player"), _("players")
        constraints = [
            models.UniqueConstraint(
                fields=["name", "bot_level"], condition=models.Q(kind="bot"), name="one_bot"
            )
        ]

    def __str__(self) -> str:
        return self.translated_name

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def rung(self) -> int | None:
        """A bot's place on its game's ladder."""
        return int(self.bot_level) if self.bot_level.isdecimal() else None

    @property
    def is_unnamed(self) -> bool:
        """A guest who went straight to the bots. Among people they need a name of their own."""
        return self.kind == self.Kind.GUEST and self.name == GUEST_NAME

    @property
    def is_named_after_face(self) -> bool:
        return bool(self.rung) or (self.kind == self.Kind.GUEST and self.name == FACE_NAMES[self.avatar])

    @property
    def translated_name(self) -> str:
        if self.is_named_after_face:
            return gettext(self.name)
        return translated_name(self.name)

    @property
    def avatar_id(self) -> str:
        if not self.is_bot:
            return f"avatar-{self.avatar}"
        if self.rung:
            return f"rung-{slugify(self.name)}"
        return f"avatar-{self.name.lower()}" if self.name in BOT_NAMES else "avatar-bot"


class SiteDetails(models.Model):
    """What the site's owner has said about it. One row at most."""

    name = models.CharField(max_length=40, blank=True)
    run_by = models.CharField(max_length=120, blank=True)
    contact = models.CharField(max_length=300, blank=True)
    legal_texts = models.JSONField(default=dict)  # by language
    delete_guests_after = models.PositiveSmallIntegerField(null=True, blank=True)  # months

    def __str__(self) -> str:
        return self.name

    @classmethod
    def load(cls) -> "SiteDetails":
        return cls.objects.first() or cls()

    @classmethod
    def store(cls, **fields: Any) -> None:
        cls.objects.update_or_create(pk=1, defaults=fields)
