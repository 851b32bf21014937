"""The CV map: one signal each, bent by a curve and scaled to a range."""

from math import sqrt
from typing import NamedTuple

from bardo_synth.dsp.exact import LN2, exp2, log2
from bardo_synth.dsp.signals import clamp
from bardo_synth.score.state import Json

STEEPEST = 20.0


class Target(NamedTuple):
    value: float
    alpha: float  # the share of the remaining way that is covered in each 120 Hz step


def _row(source: str, output: str, low: float, high: float, curve: str, alpha: float) -> Json:
    return {
        "source": source,
        "output": output,
        "range": [low, high],
        "curve": curve,
        "alpha": alpha,
    }


DEFAULT_CV_MAP = (
    _row("Regime", "clock_bpm", 4, 12, "linear", 0.10),
    _row("CompositeVitality", "master_level", 0, 1, "log(3)", 0.03),
    _row("AggregateAccuracy", "harmonic_density", 0.1, 0.9, "linear", 0.06),
    _row("Pleasure", "filter_brightness", 0.1, 0.9, "exp(2)", 0.08),
    _row("Arousal", "event_density", 0.05, 0.95, "linear", 0.10),
    _row("Dominance", "sustain_time", 0.1, 0.9, "linear", 0.08),
    _row("SurpriseRate", "noise_level", 0, 0.7, "exp(2.5)", 0.10),
    _row("CompoundingMomentum", "root_pitch", 36, 60, "linear", 0.01),
    _row("EpistemicVitality", "reverb_depth", 0.8, 0.1, "linear", 0.03),
    _row("StochasticVitality", "noise_floor", 0.3, 0, "linear", 0.01),
    _row("CreativeMode", "dream_mode", 0, 1, "linear", 0.02),
    _row("BehavioralPhase", "life_phase", 0, 1, "linear", 0.02),
    # Stepped: a glide would sweep through the unrelated emotions in between.
    _row("PrimaryEmotion", "emotion_index", 0, 7, "linear", 1.0),
)


def parse_curve(curve: str) -> tuple[str, float] | None:
    """The curve's kind and steepness, or None if it is not one."""
    if curve == "linear":
        return curve, 0.0
    kind, digits = curve[:4], curve[4:-1]
    numeric = digits.isascii() and digits.replace(".", "", 1).isdigit()
    if kind in ("exp(", "log(") and curve[-1] == ")" and numeric:
        return (kind[:3], float(digits)) if 0.01 <= float(digits) <= STEEPEST else None
    return None


def _bend(x: float, curve: str) -> float:
    kind, k = parse_curve(curve) or ("linear", 0.0)
    if kind == "exp":
        return (exp2(k * x / LN2) - 1.0) / (exp2(k / LN2) - 1.0)
    return log2(1.0 + k * x) / log2(1.0 + k) if kind == "log" else x


def apply_rows(rows: list[Json] | tuple[Json, ...], signals: dict[str, float]) -> dict[str, Target]:
    targets = {}
    for row in rows:
        low, high = row["range"]
        value = low + (high - low) * _bend(signals[row["source"]], row["curve"])
        targets[row["output"]] = Target(value, float(row["alpha"]))
    return targets


def default_targets(signals: dict[str, float]) -> dict[str, Target]:
    """The default rows, and the composites that override or join them."""
    targets = apply_rows(DEFAULT_CV_MAP, signals)
    agitation, surprise = max(0.0, 2.0 * signals["Arousal"] - 1.0), signals["SurpriseRate"]
    unrest = 0.6 * clamp(sqrt(agitation * agitation + surprise * surprise))
    doubt = 1.0 - signals["EpistemicVitality"]
    richness = (signals["Pleasure"] + signals["CompositeVitality"]) / 2.0
    return targets | {
        "clock_bpm": Target(4.0 + 20.0 * signals["Arousal"] * signals["Regime"], 0.08),
        "harmonic_richness": Target(richness, 0.04),
        "sustain_time": Target(clamp(2.0 * signals["Dominance"] - 0.5), 0.08),
        "noise_floor": Target(max(unrest, targets["noise_floor"].value), 0.10),
        "fog_density": Target(doubt * doubt, 0.02),
        # Without a floor, a death would be mute.
        "master_level": Target(max(targets["master_level"].value, 0.5), 0.03),
    }
