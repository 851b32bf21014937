"""Whether a claim about the market came true."""

from dataclasses import dataclass

from apps.golems.mind.perception.senses import Senses
from apps.golems.mind.protocol.cues import OPPOSITE, PRICE_EFFECTS
from apps.golems.mind.protocol.terms import HOUR, Claim, Effect


def _rate(senses: Senses) -> float | None:
    row = senses.yields.rate
    return row.rate if row and senses.yields.is_open("lending", senses.last_close_at) else None


@dataclass(slots=True)
class ClaimTest:
    """One test of a claim. Its bar is fixed at the start, and only later prices decide it."""

    due: int
    began: int
    level: float
    total_variance: float
    usual_volatility: float
    expected_volatility: float | None = None
    rate: float | None = None

    @classmethod
    def begin(cls, senses: Senses, expected_volatility: float, hours: int = 1) -> "ClaimTest":
        return cls(
            senses.clock + hours * HOUR,
            senses.clock,
            senses.level,
            senses.total_variance,
            senses.usual_volatility,
            expected_volatility,
            _rate(senses),
        )

    def effects(self, senses: Senses, *, beyond_forecast: bool) -> tuple[Effect, ...]:
        """What followed. A dead heat is neither effect."""
        move = senses.level - self.level
        bar = (self.expected_volatility if beyond_forecast else None) or self.usual_volatility
        swell = senses.volatility_since(self.began, self.total_variance) / bar
        is_frozen = senses.total_variance == self.total_variance
        direction: tuple[Effect, ...] = (
            () if abs(move) < 1e-9 else ("rise" if move > 0 else "fall",)
        )
        weather: tuple[Effect, ...] = (
            () if is_frozen or abs(swell - 1) < 1e-3 else ("wilder" if swell > 1 else "calmer",)
        )
        return direction + weather

    def verdict(self, senses: Senses, claim: Claim) -> bool | None:
        if (effect := claim.effect) in PRICE_EFFECTS:
            effects = self.effects(senses, beyond_forecast=claim.beyond_forecast)
        else:
            effects = self._venue_effects(senses)
        return True if effect in effects else False if OPPOSITE[effect] in effects else None

    def _venue_effects(self, senses: Senses) -> tuple[Effect, ...]:
        effects: list[Effect] = []
        if margin := senses.yields.margin_since(self.began):
            effects.append("range_pays" if margin > 0 else "range_loses")
        rate = _rate(senses)
        if rate is not None and self.rate is not None and rate != self.rate:
            effects.append("rate_rises" if rate > self.rate else "rate_falls")
        return tuple(effects)
