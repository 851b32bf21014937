"""What every page's header and footer show."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, F, Max, Q
from django.http import HttpRequest

from apps.accounts.models import User
from apps.bazaar.collectors import notices
from apps.bazaar.collectors.wallets import addresses_of, followed_by
from apps.chain import clock
from apps.chain.models import Chain
from apps.chain.rpc import endpoint
from apps.common.page_refresh import is_refresh
from apps.golems.models import Golem, InboxLetter
from apps.market import history, venues
from apps.market.models import WorldClock
from apps.market.recorded import CREDIT
from apps.market.sources import DEMO
from apps.purses.models import Purse
from apps.world import pace


class LivingGolem(NamedTuple):
    pk: int
    name: str
    waiting_decisions: int | None


class Layout:
    """Lazy, so that a page which shows none of it asks the database nothing."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request

    @property
    def user(self) -> User | AnonymousUser:
        return self._request.user

    @cached_property
    def world(self) -> WorldClock | None:
        return WorldClock.objects.first()

    @property
    def price_credit(self) -> str:
        return CREDIT if self.world and self.world.market == DEMO else ""

    @property
    def yield_credits(self) -> list[str]:
        return venues.credits(self.world) if self.world else []

    @property
    def on_dev_chain(self) -> bool:
        return endpoint.is_dev()

    @cached_property
    def has_purses(self) -> bool:
        """Whether any money here is, or may be, other than paper."""
        return Chain.objects.filter(Q(purses_enabled=True) | Exists(Purse.objects.all())).exists()

    @cached_property
    def chain_now(self) -> int:
        return clock.now()

    @cached_property
    def eth_price(self) -> float | None:
        candle = history.latest()
        return candle.close if candle else None

    @property
    def is_refresh(self) -> bool:
        """A page fetching itself again for its live parts must not use up the notices."""
        return is_refresh(self._request)

    @cached_property
    def own_golems(self) -> list[LivingGolem]:
        """The reader's living Golems, newest first."""
        if not self._request.user.is_authenticated:
            return []
        living = Golem.objects.living().filter(owner=self._request.user).order_by("-pk")
        rows = living.values_list("pk", "name", "mind__vitals__counts__pending_decisions")
        return [LivingGolem(*row) for row in rows]

    @cached_property
    def last_golem(self) -> Golem | None:
        """Of the reader's living Golems, the one whose pages they looked at last."""
        if not self.own_golems:
            return None
        theirs = Golem.objects.filter(pk__in=[each.pk for each in self.own_golems])
        seen = theirs.alias(seen_at=Max("bookmarks__seen_at"))
        return seen.order_by(F("seen_at").desc(nulls_last=True), "-pk").first()

    @property
    def attendance(self) -> pace.Attendance | None:
        """None unless the reader owns a living Golem."""
        reader = self._request.user.pk
        return pace.attendance_of(reader) if reader and self.own_golems else None

    def questions(self, golem: Golem | None) -> int:
        """How many the reader has yet to answer, from this Golem or else from any."""
        return self._questions[golem.pk] if golem else self._questions.total()

    @cached_property
    def _questions(self) -> Counter[int]:
        asked = Counter({pk: count for pk, _, count in self.own_golems if count})
        answers = InboxLetter.objects.filter(golem__in=list(asked), read_at=None, kind="decide")
        return asked - Counter(answers.values_list("golem_id", flat=True))

    @cached_property
    def unread_notices(self) -> int:
        user = self._request.user
        if not user.is_authenticated:
            return 0
        mine = followed_by(user)
        return notices.count_unread(user, mine) + notices.unsettled(mine, self.chain_now).count()


def addresses_of_reader(request: HttpRequest) -> list[str]:
    return addresses_of(request.user) if request.user.is_authenticated else []


def layout(request: HttpRequest) -> dict[str, Layout]:
    return {"layout": Layout(request)}
