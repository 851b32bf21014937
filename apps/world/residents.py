"""House Golems. They run the same code as any other, and die the same deaths."""

from typing import get_args

from django.db import transaction

from apps.golems import hatching
from apps.golems.mind import Config
from apps.golems.mind.config import OneirographyConfig, SelfAppraisalConfig, StrategyConfig
from apps.golems.mind.terms import Risk, Strategy
from apps.golems.models import BirthRecord, Golem
from apps.world.models import House

MOST_RESIDENTS = 50
FUNDINGS = (50, 35, 80, 25, 150)
_BIDS_ON = OneirographyConfig(self_appraisal=SelfAppraisalConfig(allow_bids=True))
_NAME_STARTS = ("Ash", "Dusk", "Moth", "Rime", "Sedge", "Thorn", "Vesper", "Wick", "Yarrow", "Lull")
_NAME_ENDS = ("light", "fall", "mere", "song", "hollow", "glass", "wake")


def keep(count: int) -> None:
    """Those over the count are not killed: they live out their lives and leave no heir."""
    House.objects.update_or_create(id=1, defaults={"residents": count})


def top_up() -> Golem | None:
    """Hatch one Resident if there are too few: the heir of a dead one, or else a founder."""
    if not _too_few():
        return None
    with transaction.atomic():
        House.objects.select_for_update().get()
        if not _too_few():
            return None
        residents = Golem.objects.residents()
        if parent := residents.filter(died_at__isnull=False, heir=None).order_by("pk").first():
            config = BirthRecord.objects.get(golem=parent).birth.config
            name = hatching.heir_name(parent)
        else:
            name, config = _founder(residents.filter(parent=None).count())
        return hatching.hatch(name=name, owner=None, config=config, parent=parent)


def _too_few() -> bool:
    return House.objects.filter(residents__gt=Golem.objects.residents().living().count()).exists()


def _founder(place: int) -> tuple[str, Config]:
    strategies, risks = get_args(Strategy), get_args(Risk)
    strategy = StrategyConfig(
        name=strategies[place % len(strategies)],
        # Shifted each round, so that every strategy comes to meet every risk.
        risk=risks[(place + place // len(strategies)) % len(risks)],
    )
    name = _NAME_STARTS[place % len(_NAME_STARTS)] + _NAME_ENDS[place % len(_NAME_ENDS)]
    return name, Config(
        funding=FUNDINGS[place % len(FUNDINGS)], strategy=strategy, oneirography=_BIDS_ON
    )
