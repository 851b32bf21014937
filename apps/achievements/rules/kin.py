"""Other Golems: siblings, strangers, buyers and the dead."""

from apps.accounts.models import LinkedWallet
from apps.achievements.life_reading import LifeReading, on
from apps.bazaar.models import PracticeWallet
from apps.golems.mind.protocol.events.art import ArtViewed, Paid
from apps.golems.mind.protocol.events.kin import CladeTaught, EntryUsed, EntryValidated
from apps.golems.mind.protocol.events.learning import BloodstainFired, BloodstainPriced
from apps.golems.mind.protocol.records import Entry
from apps.golems.models import Golem
from apps.nfts.models import MarketEvent


@on(CladeTaught)
def _taught(life: LifeReading, event: CladeTaught) -> None:
    life.feat("clade_citizen")


@on(EntryValidated)
def _validated(life: LifeReading, event: EntryValidated) -> None:
    if event.channel == "lethe":  # which never hands a clade its own claim
        life.feat("seconded")
    elif event.channel == "clade":
        life.note("trusted_by_a_sibling", 1)
        if event.dream_born:
            life.feat("shared_dream")


@on(EntryUsed)
def _used(life: LifeReading, event: EntryUsed) -> None:
    if event.bequeathed:
        uses = life.memory.entry_uses
        uses[event.entry_id] = uses.get(event.entry_id, 0) + 1
        life.note("heirs_of_one_entry", max(uses.values()))


@on(BloodstainFired)
def _stained(life: LifeReading, event: BloodstainFired) -> None:
    life.feat("stained")
    golem = life.golem
    elders = Golem.objects.filter(founder_id=golem.founder_id, generation__lte=golem.generation - 2)
    if elders.filter(pk=event.stain_golem_id).exists():
        life.feat("old_blood")


@on(BloodstainPriced)
def _priced(life: LifeReading, event: BloodstainPriced) -> None:
    if event.saved > 0:
        life.feat("saved_by_the_dead")


@on(ArtViewed)
def _viewed(life: LifeReading, event: ArtViewed) -> None:
    if "moved" in life.earned:
        return
    artist_id = life.record(Entry, event.entry_id).origin.golem_id
    if not Golem.objects.filter(pk=artist_id or 0, owner_id=life.golem.owner_id).exists():
        life.feat("moved")


@on(Paid)
def _paid(life: LifeReading, event: Paid) -> None:
    """The mind is never told who paid. The token's provenance says."""
    if event.source == "refund" or event.amount <= 0:
        return
    sales = MarketEvent.objects.filter(
        token_id=event.token_id, token__golem=life.golem, kind__in=MarketEvent.SALES
    )
    if sales.exclude(actor__in=_addresses_of(life.golem.owner_id or 0)).exists():
        life.collect("collected", event.token_id)


def _addresses_of(owner_id: int) -> list[str]:
    return [
        *LinkedWallet.objects.filter(user_id=owner_id).values_list("address", flat=True),
        *PracticeWallet.objects.filter(user_id=owner_id).values_list("wallet__address", flat=True),
        *Golem.objects.filter(owner_id=owner_id).values_list("wallet__address", flat=True),
    ]
