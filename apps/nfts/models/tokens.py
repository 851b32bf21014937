from datetime import UTC, datetime
from typing import Self

from django.db import models
from django.utils import timezone

from apps.chain.models import Dispatch, Holding, Transaction
from apps.common.timers import TimerField
from apps.golems.mind.protocol.titles import title_of
from apps.golems.models import Golem, Intent
from apps.nfts import store

# In the folder that `animation_url` names.
IMAGE = "image.png"
PREVIEW = "preview.opus"
SNAPSHOT = "snapshot.json"

_FILTERS = ("golem", "occasion", "emotion", "phase", "generation")


class TokenQuerySet(models.QuerySet["Token"]):
    def minted(self) -> Self:
        """The tokens that the public may see."""
        # As a denial. SQLite would walk the index of states, even for one Golem's few tokens.
        return self.exclude(state__in=[each for each in Token.State if each != Token.State.MINTED])

    def unfinished(self) -> Self:
        return self.filter(state__in=Token.UNFINISHED)


def _cid_field() -> "models.CharField[str, str]":
    return models.CharField(max_length=59, blank=True)


class Token(models.Model):
    """A moment of a life, on its way to the chain or on it. Its id is its ERC-721 id."""

    class State(models.TextChoices):
        CAPTURED = "captured"
        RENDERED = "rendered"
        STORED = "stored"
        SIGNED = "signed"
        BROADCAST = "broadcast"
        MINTED = "minted"
        FAILED = "failed"

    UNFINISHED = (State.CAPTURED, State.RENDERED, State.STORED, State.SIGNED, State.BROADCAST)

    golem = models.ForeignKey(Golem, models.PROTECT, related_name="tokens")
    intent = models.OneToOneField(Intent, models.PROTECT, related_name="token")
    occasion = models.CharField(max_length=16)
    title = models.TextField(help_text="As minted. Pages show `public_title`.")
    is_title_hidden = models.BooleanField(default=False, help_text="By the operator.")
    tick = models.BigIntegerField()
    at = models.BigIntegerField(help_text="World time, in Unix seconds.")
    emotion = models.CharField(max_length=16)
    phase = models.CharField(max_length=16)
    generation = models.PositiveIntegerField()
    vitality = models.FloatField()
    dream_id = models.PositiveIntegerField(null=True, help_text="Within the Golem's life.")
    rating = models.FloatField(null=True, help_text="Its maker's latest, copied for the gallery.")

    # From rendering on.
    is_disclosed = models.BooleanField(
        default=False, help_text="Its files hold the words of its dream, and its latest trades."
    )
    family = models.CharField(max_length=20, blank=True, help_text="Of a dream's picture.")
    sonic_character = models.TextField(blank=True)
    pcm_sha256 = models.CharField(max_length=64, blank=True)
    snapshot_cid = _cid_field()
    preview_cid = _cid_field()
    image_cid = _cid_field()
    thumbnail_cid = _cid_field()
    engine_cid = _cid_field()

    # From storing on.
    folder_cid = _cid_field()
    metadata_cid = _cid_field()

    # From signing on.
    transaction = models.OneToOneField(Transaction, models.PROTECT, null=True, related_name="+")

    state = models.CharField(max_length=9, choices=State, default=State.CAPTURED, db_index=True)
    tries = models.PositiveSmallIntegerField(default=0, help_text="Of the next step.")
    due_at = TimerField(default=timezone.now, help_text="Of the next step, or the pin.")
    is_aside = models.BooleanField(
        default=False, db_default=False, help_text="Rendered at low priority, and never waited for."
    )
    cpu_seconds = models.FloatField(default=0, db_default=0, help_text="That rendering it took.")
    trouble = models.TextField(blank=True, help_text="Why it waits, failed or is not pinned.")
    created_at = models.DateTimeField(auto_now_add=True)
    minted_at = models.DateTimeField(null=True, db_index=True)
    pinned_at = models.DateTimeField(null=True, db_index=True)

    objects = TokenQuerySet.as_manager()

    class Meta:
        # All that a gallery filters by, in each of its two orders, since the rows are wide.
        indexes = [
            models.Index(fields=["state", "id", "rating", *_FILTERS], name="newest_tokens"),
            models.Index(fields=["state", "rating", "id", *_FILTERS], name="best_rated_tokens"),
        ]

    def __str__(self) -> str:
        return f"token {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/tokens/{self.pk}/"

    @property
    def name(self) -> str:
        return f"Golem #{self.golem_id} — {self.emotion.title()} at tick {self.tick:,}"

    @property
    def public_title(self) -> str:
        """The first release titled a dream after its findings, which its owner may not share."""
        if self.is_title_hidden:
            return f"Record {self.pk}"
        if self.dream_id is None:
            return self.title
        by_feeling = title_of(self.dream_id, self.emotion, self.at)
        is_safe = self.title == by_feeling or "dreams" in self.golem.shared
        return self.title if is_safe else by_feeling

    @property
    def public_artist(self) -> str:
        """To strangers a hidden Golem goes by its number, as it does in the token."""
        return f"Golem #{self.golem_id}" if self.golem.hidden else self.golem.name

    @property
    def moment(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)

    @property
    def holding(self) -> Holding | None:
        """Who has it on the chain. None before it is mined, and for a while after a reorg."""
        return Holding.objects.filter(token_id=self.pk).first()

    @property
    def act_name(self) -> str:
        """What the outbox keys of its mint begin with."""
        return f"mint:{self.pk}"

    @property
    def token_uri(self) -> str:
        return f"ipfs://{self.metadata_cid}"

    @property
    def current_metadata_cid(self) -> str:
        """That of the revision which the chain now names, or else the one it was minted with."""
        named = holding.uri.removeprefix("ipfs://") if (holding := self.holding) else None
        revised = self.revisions.filter(metadata_cid=named).first()
        return revised.metadata_cid if revised else self.metadata_cid

    @property
    def player_url(self) -> str:
        return store.url(self.folder_cid, "")

    @property
    def preview_url(self) -> str:
        """Empty for a token that was minted without one."""
        return self.preview_cid and store.url(self.folder_cid, PREVIEW)

    @property
    def snapshot_url(self) -> str:
        return store.url(self.folder_cid, SNAPSHOT)

    @property
    def image_url(self) -> str:
        return store.url(self.folder_cid, IMAGE)

    @property
    def thumbnail_url(self) -> str:
        return store.url(self.thumbnail_cid)

    @property
    def engine_url(self) -> str:
        """The engine that it was minted with, whatever has been installed since."""
        return store.url(self.engine_cid, "")


class Revision(models.Model):
    """A self-rating on its way to the chain, or on it."""

    token = models.ForeignKey(Token, models.PROTECT, related_name="revisions")
    rating = models.FloatField()
    metadata_cid = models.CharField(max_length=59, blank=True, help_text="Empty for a comment.")
    dispatch = models.OneToOneField(Dispatch, models.PROTECT, related_name="+")
    pinned_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"token {self.token_id} rated {self.rating}"

    @property
    def token_uri(self) -> str:
        return f"ipfs://{self.metadata_cid}"


class Picture(models.Model):
    """What a token's picture is drawn from. A token of version 1 of the art has none."""

    token = models.OneToOneField(Token, models.CASCADE, primary_key=True, related_name="picture")
    version = models.CharField(max_length=8, help_text="Of the art.")
    recipe = models.JSONField()

    def __str__(self) -> str:
        return f"picture of token {self.pk}"
