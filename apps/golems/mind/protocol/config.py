"""A Golem's settings. Each field has the description and bounds that a form needs."""

from typing import Any, Literal, get_args

from pydantic import ConfigDict, Field, field_validator

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.taught import MOST_TAUGHT, key_of, title_of
from apps.golems.mind.protocol.terms import Risk, Shape, Strategy

Feature = Literal["dream_journal", "death_mask", "self_appraisal", "inter_golem_dialogue"]


class Section(Shape):
    model_config = ConfigDict(validate_default=True)


def _number(default: float | None, least: float, most: float, description: str) -> Any:
    return Field(default, ge=least, le=most, description=description)


class StrategyConfig(Section):
    name: Strategy = Field("momentum", description="The strategy that it always stakes money on.")
    risk: Risk = Field("balanced", description="Sets its stakes, its stops and its temperament.")
    explore: bool = Field(
        True, description="Try the other strategies in shadow, and trade those that earn it."
    )
    informed: bool = Field(
        True,
        description=(
            "Act on its forecast, its beliefs and what has repaid its cost. Turn it off to see"
            " what they change."
        ),
    )
    shadow_trades: int = _number(2, 1, 50, "Shadow trades to finish before it stakes money.")


class HeartbeatConfig(Section):
    base_interval_seconds: int = _number(
        60, 30, 120, "Seconds between ticks in a moving market. Never less than one candle."
    )
    base_deliberation_threshold: float = _number(
        0.3, 0.05, 0.8, "How surprised it must be to pay for a thought. Lower thinks more."
    )
    max_daily_cost_usd: float = _number(
        10.0, 0.1, 1_000, "Daily thinking budget. Deep thought stops at 70% of it, all at 90%."
    )


class OracleConfig(Section):
    residual_buffer_size: int = _number(
        256, 16, 4_096, "How many results its running accuracy and mean error remember."
    )
    min_correction_samples: int = _number(
        10, 1, 1_000, "Results needed in a category before the corrector adjusts it."
    )
    target_coverage: float = _number(
        0.85, 0.5, 0.95, "The share of outcomes that its predicted ranges claim to hold."
    )
    forgetting_rate: float = _number(
        0.005, 0, 0.05, "How fast new results overwrite the weights of its forecasts."
    )


class EconomicConfig(Section):
    terminal_threshold: float = _number(
        0.05, 0.01, 0.25, "The share of its funding at which the purse counts as empty."
    )


class EpistemicConfig(Section):
    minimum_predictions: int = _number(
        50, 0, 10_000, "Predictions to resolve before its fitness is first judged."
    )
    senescence_threshold: float = _number(
        0.35, 0.05, 0.6, "Fitness under which it may be declared senescent and stop buying."
    )
    recovery_grace_period: int = _number(
        500, 1, 10_000, "Ticks under that fitness before senescence is confirmed."
    )


class StochasticConfig(Section):
    hayflick_days: int = _number(60, 1, 365, "The longest that it can live, in days.")


class MortalityConfig(Section):
    immortal: bool = Field(
        False, description="For experiments: only an empty purse or its owner can end it."
    )
    economic: EconomicConfig = Field(EconomicConfig(), description="The money clock.")
    epistemic: EpistemicConfig = Field(EpistemicConfig(), description="The knowledge clock.")
    stochastic: StochasticConfig = Field(StochasticConfig(), description="The clock of chance.")


class SuccessionConfig(Section):
    auto: bool = Field(False, description="Hatch an heir without asking the owner.")


class DaimonConfig(Section):
    mood_hours: float = _number(2.0, 0.25, 24, "How long a mood takes to follow its feelings.")


class DreamsConfig(Section):
    autonomous_threshold: float = _number(
        0.8, 0.1, 1, "How pressing sleep must be for it to dream early. Lower dreams more."
    )
    budget_fraction: float = _number(
        0.08, 0, 1, "The share of the daily thinking budget that dreams may take."
    )
    max_staged_revisions: int = _number(10, 1, 20, "Hypotheses that can be under test at once.")


class SafetyConfig(Section):
    max_position_bps: int = _number(
        2_500,
        0,
        9_000,
        "The most in ETH and ranges, in hundredths of a percent of its worth.",
    )
    max_drawdown_bps: int = _number(
        1_300, 10, 5_000, "The trading loss that halts it, in hundredths of a percent."
    )
    drawdown_window: int = _number(
        86_400, 3_600, 604_800, "Seconds over which that loss is measured, and the halt lasts."
    )
    min_rebalance_interval: int = _number(
        3_600, 0, 86_400, "Seconds from a swap to the next buy. Selling is never held back."
    )
    max_rebalances_per_day: int = _number(24, 0, 100, "The most buys in any 24 hours.")
    max_daily_spend_usd: float | None = _number(
        None,
        0,
        100_000,
        "The most to spend in 24 hours, rent and swaps aside. Empty: 10% of funding.",
    )


class SelfAppraisalConfig(Section):
    allow_bids: bool = Field(
        False,
        description=(
            "Let it bid for its own dreams, and for other Golems'. Bids come out of its purse, so"
            " they shorten its life."
        ),
    )
    allow_burns: bool = Field(
        False,
        description="Let it ask to burn dreams that it regrets. Nothing burns unless you approve.",
    )
    max_bid_fraction: float = _number(0.02, 0, 0.25, "The largest bid, as a share of its worth.")


class OneirographyConfig(Section):
    enable_features: tuple[Feature, ...] = Field(
        get_args(Feature),
        max_length=4,
        description="The kinds of art that it makes, judges and talks about.",
    )
    art_budget_fraction: float = _number(
        0.1, 0, 1, "The share of the thinking budget that dream images and ratings may take."
    )
    max_daily_art_spend_usd: float = _number(
        5.0, 0, 100, "The most for dream images and ratings in a day."
    )
    max_per_dream_usd: float = _number(
        0.2, 0, 10, "The most for one dream image, gas included. Under $0.10 it mints none."
    )
    max_per_death_mask_usd: float = _number(
        8.0, 0, 100, "The most for its Death NFT, gas included. Under $0.10 it mints none."
    )
    base_reserve_usd: float = _number(
        0.5, 0.1, 10_000, "What it asks for a dream when it is neither glad nor sad."
    )
    base_auction_hours: int = _number(24, 2, 168, "How long its auctions run when it is calm.")
    auction_death_mask: bool = Field(
        False, description="Auction its Death NFT and pay you, in place of giving it to you."
    )
    royalty_bps: int = _number(
        1_000, 0, 5_000, "Its royalty on a resale, in hundredths of a percent."
    )
    self_appraisal: SelfAppraisalConfig = Field(
        SelfAppraisalConfig(), description="How it treats its own art."
    )


class SonificationConfig(Section):
    nft_audio_preview: bool = Field(
        True, description="Give each token a minute of ready-made audio."
    )


class Config(Section):
    funding: float = _number(50.0, 25, 10_000, "Dollars in its purse at birth.")
    strategy: StrategyConfig = Field(StrategyConfig(), description="How it trades.")
    heartbeat: HeartbeatConfig = Field(HeartbeatConfig(), description="Its pace and its thinking.")
    oracle: OracleConfig = Field(OracleConfig(), description="How it predicts.")
    mortality: MortalityConfig = Field(MortalityConfig(), description="How it dies.")
    succession: SuccessionConfig = Field(SuccessionConfig(), description="What follows it.")
    daimon: DaimonConfig = Field(DaimonConfig(), description="How it feels.")
    dreams: DreamsConfig = Field(DreamsConfig(), description="How it dreams.")
    safety: SafetyConfig = Field(SafetyConfig(), description="The PolicyCage: its hard limits.")
    oneirography: OneirographyConfig = Field(OneirographyConfig(), description="Its art.")
    sonification: SonificationConfig = Field(SonificationConfig(), description="Its sound.")
    rules: tuple[Rule, ...] = Field((), description="The rules that you teach it.")

    @field_validator("rules")
    @classmethod
    def _check_rules(cls, rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
        if len(rules) > MOST_TAUGHT:
            raise ValueError(f"A Golem can be taught at most {MOST_TAUGHT} rules.")
        first = {key_of(rule): rule for rule in reversed(rules)}
        for rule in rules:
            if (twin := first[key_of(rule)]) is not rule:
                raise ValueError(f"“{title_of(twin)}” and “{title_of(rule)}” are the same rule.")
        return rules
