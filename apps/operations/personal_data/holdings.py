"""Every table that holds something of a person's, and what becomes of it when they leave."""

from enum import Enum, auto
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Model, Q, QuerySet

from apps.accounts.models import User
from apps.engagement.metrics.anonymous_ids import owner_key
from apps.golems.inbox import FROM_PEOPLE
from apps.golems.mind.protocol.records import Rating
from apps.golems.models import Golem


class Erased(Enum):
    AT_ONCE = auto()
    WITH_THE_LIVES = auto()  # at once too, unless an on-chain purse must be sent back first
    WITH_THE_ESTATES = auto()  # when what the Golems left has reached its owner's wallet
    NEVER = auto()  # the chain, or another person's data, points at it


class Holding(NamedTuple):
    table: str
    owner: str  # the lookup that leads to the person
    erased: Erased
    # Fields that are secret, or that would name another owner's Golem.
    withheld: tuple[str, ...] = ()
    exported: Q | None = Q()
    spared: Q | None = None
    file: str = ""  # its name in an export, where that is not the table's

    @property
    def model(self) -> type[Model]:
        return apps.get_model(self.table)

    def rows_of(self, user: User) -> QuerySet[Any]:
        rows = self.model._default_manager.order_by("pk")
        if self.owner == "owner_key":
            return rows.filter(owner_key=owner_key(user.pk))
        if self.owner == "golem_id":  # the log lies below the Golems, and has no key to them
            return rows.filter(golem_id__in=Golem.objects.filter(owner=user).values("pk"))
        return rows.filter(**{self.owner: user.pk})


# A token's page lists its ratings.
_PUBLISHED = Q(kind=Rating.kind)
_NOW, _LIVES, _ESTATES, _NEVER = Erased
_ITS = "golem__owner"

HOLDINGS = (
    Holding("accounts.User", "pk", _NEVER, withheld=("password",)),
    Holding("accounts.LinkedWallet", "user", _ESTATES),
    Holding("account.EmailAddress", "user", _NOW),
    Holding("mfa.Authenticator", "user", _NOW, withheld=("data",)),
    Holding("admin.LogEntry", "user", _NEVER),
    Holding("engagement.Bookmark", _ITS, _NOW, file="checkin.bookmark"),
    Holding("bazaar.FollowedWallet", "user", _NOW),
    Holding("bazaar.NoticeMark", "user", _NOW, file="collectors.noticemark"),
    Holding("bazaar.Order", "user", _NOW, file="collectors.order"),
    Holding("bazaar.PracticeWallet", "user", _ESTATES, file="collectors.practicewallet"),
    Holding("engagement.Farewell", "owner_key", _NOW),
    Holding("engagement.Occasion", "owner_key", _NOW),
    Holding("engagement.Visit", "owner_key", _NOW),
    Holding("knowledge.Listing", "seller", _NOW),
    # What was paid for is in the Library, and what was not must not come out here.
    Holding("knowledge.Payment", "buyer", _NEVER, withheld=("lesson", "signed", "pay_to")),
    Holding(
        "engagement.Message", "subscription__user", _NOW, withheld=("body",), file="mail.message"
    ),
    Holding("engagement.Subscription", "user", _NOW, file="mail.subscription"),
    Holding("trials.Trial", "owner", _NOW, withheld=("state",)),
    Holding("voice.Exchange", _ITS, _NOW),
    Holding("world.Egg", "owner", _NOW),
    Holding("world.Skip", "operator", _NOW),
    Holding("world.Offering", "author__owner", _LIVES),
    Holding("world.Credit", "author__owner", _LIVES, withheld=("reader",)),
    Holding("world.Loan", "reader__owner", _LIVES, withheld=("author",)),
    Holding("world.Deposit", _ITS, _LIVES),
    Holding("world.LibraryEntry", "owner", _LIVES),
    Holding("world.Placing", _ITS, _LIVES),
    Holding("world.Stain", _ITS, _LIVES),
    Holding("world.Member", _ITS, _LIVES),
    Holding("world.Clade", "owner", _LIVES),
    Holding("achievements.LastWordsRead", "owner", _NOW),
    Holding("achievements.Promotion", _ITS, _LIVES),
    Holding("achievements.Standing", "founder__owner", _LIVES),
    # Its measures would give away the hidden achievements. All are worked out from the log.
    Holding("achievements.Tally", _ITS, _LIVES, withheld=("figures", "memory")),
    Holding("achievements.Unlock", "owner", _LIVES),
    Holding("voice.Speaker", _ITS, _LIVES),
    Holding("voice.Telling", _ITS, _LIVES),
    Holding("bazaar.Watch", _ITS, _LIVES, file="appraisal.watch"),
    Holding("bazaar.Estate", _ITS, _NEVER, file="appraisal.estate"),
    # Kept, so that money which arrives later can still be sent on. The chain has it all anyway.
    Holding("purses.Purse", "owner", _NEVER),
    Holding("operations.FoundWallet", "owner", _NEVER),
    Holding("purses.Movement", "purse__owner", _NEVER),
    Holding("purses.Arrival", "purse__owner", _NEVER),
    Holding("purses.Withdrawal", "purse__owner", _LIVES),
    Holding("purses.Stray", "purse__owner", _LIVES),
    Holding("events.GolemEvent", "golem_id", _LIVES),
    Holding("events.Stream", "golem_id", _LIVES, exported=None),
    Holding("golems.BirthRecord", _ITS, _LIVES),
    # Other letters come from other Golems, and the log tells what came of each.
    Holding("golems.InboxLetter", _ITS, _LIVES, exported=Q(kind__in=FROM_PEOPLE)),
    Holding("golems.LedgerLine", _ITS, _LIVES),
    Holding("golems.Mark", _ITS, _LIVES),
    Holding("golems.Record", _ITS, _LIVES, spared=_PUBLISHED),
    Holding("golems.Checkpoint", "mind__golem__owner", _LIVES, exported=None),
    Holding("golems.Mind", _ITS, _LIVES, withheld=("state",)),
    Holding("golems.Intent", _ITS, _LIVES, spared=~Q(kind="ask")),
    Holding("golems.Golem", "owner", _NEVER),
    Holding("nfts.Token", _ITS, _NEVER),
)
