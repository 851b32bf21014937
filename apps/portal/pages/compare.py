"""Two Golems through one rack, and the signals that make them sound different.

A Golem's present state is its owner's alone. Anyone else's can be heard only as a minted token.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

import bardo_synth
from apps.golems import racks
from apps.golems.mind.protocol.terms import EMOTIONS, PHASES, REGIMES
from apps.golems.models import Golem
from apps.nfts import store
from apps.nfts.models import Token
from apps.portal import artworks
from bardo_synth.character import sonic_character
from bardo_synth.score.state import sources

OFFERED = 60
# As a share of a signal's range. Less than this cannot be heard.
NOTICEABLE = 0.02

Json = dict[str, Any]


@dataclass(frozen=True)
class Signal:
    name: str
    field: str
    source: str
    show: Callable[[Any], str]
    heard_as: str


def _signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


def _named(*names: str) -> Callable[[int], str]:
    return lambda index: names[index].capitalize()


_share, _count = "{:.0%}".format, "{:,}".format

# fmt: off
SIGNALS = (
    Signal("Emotion", "primary_emotion", "PrimaryEmotion", _named(*EMOTIONS), "Scale and voices"),
    Signal("Phase", "behavioral_phase", "BehavioralPhase", _named(*PHASES), "How much is left"),
    Signal("Dreaming", "creative_mode", "CreativeMode", _named("no", "yes"), "Slower and wetter"),
    Signal("Regime", "regime", "Regime", _named(*REGIMES), "Tempo and grit"),
    Signal("Pleasure", "pleasure", "Pleasure", _signed, "Warmth and register"),
    Signal("Arousal", "arousal", "Arousal", _signed, "Pace and brightness"),
    Signal("Dominance", "dominance", "Dominance", _signed, "Width and level"),
    Signal("Accuracy", "aggregate_accuracy", "AggregateAccuracy", _share, "Consonance"),
    Signal("Accuracy trend", "accuracy_trend", "AccuracyTrend",
           _named("level", "rising", "falling"), "Consonance"),
    Signal("Surprise", "surprise_rate", "SurpriseRate", _share, "Crackle"),
    Signal("Things watched", "universe_size", "UniverseSize", _count, "Number of voices"),
    Signal("In focus", "active_count", "ActiveCount", _count, "Sparks and variation"),
    Signal("Open predictions", "pending_predictions", "PendingPredictions", _count, "Sparks"),
    Signal("Dream fragments", "fragments_captured", "FragmentsCaptured", _count, "Dream murmur"),
    Signal("Gas price", "gas_gwei", "GasGwei", "{:.3g} gwei".format, "Clock speed"),
    Signal("Economic clock", "economic_vitality", "EconomicVitality", _share, "Fullness"),
    Signal("Epistemic clock", "epistemic_vitality", "EpistemicVitality", _share, "Less reverb"),
    Signal("Stochastic clock", "stochastic_vitality", "StochasticVitality", _share, "Less hiss"),
    Signal("Momentum", "compounding_momentum", "CompoundingMomentum", _share, "Key"),
)
# fmt: on


@dataclass(frozen=True)
class Reading:
    signal: Signal
    shown: tuple[str, str]
    places: tuple[float, float]  # from 0 to 1, as a rack reads them

    @property
    def gap(self) -> float:
        apart = abs(self.places[0] - self.places[1])
        # Emotions have no order: any two are wholly different.
        return float(apart > 0) if self.signal.field == "primary_emotion" else apart


@dataclass(frozen=True)
class Voice:
    source: Golem | Token
    name: str
    song: Json

    @property
    def token(self) -> Token | None:
        return self.source if isinstance(self.source, Token) else None

    @property
    def golem(self) -> Golem:
        return _golem_of(self.source)

    @property
    def key(self) -> str:
        return sha256(json.dumps(self.song).encode()).hexdigest()[:16]


class CompareForm(forms.Form):
    left = forms.ChoiceField(label="One")
    right = forms.ChoiceField(label="Another")
    rack = forms.ChoiceField(label="Through")

    def __init__(self, request: HttpRequest) -> None:
        golems, tokens = _on_offer(request)
        self.sources: dict[str, Golem | Token] = {**golems, **tokens}
        left = request.GET.get("left") or next(iter(self.sources), "")
        first = _golem_of(self.sources[left]) if left in self.sources else None
        # Another Golem if there is one, or else another moment of the same.
        right = min(
            self.sources,
            key=lambda key: (_golem_of(self.sources[key]) == first, key == left),
            default="",
        )
        defaults = {"left": left, "right": right, "rack": "ambient_default"}
        super().__init__(defaults | request.GET.dict())

        mine = [(key, str(golem)) for key, golem in golems.items()]
        minted = [
            (key, f"{artworks.artist_of(t, request.user)}: {t.public_title} (token {t.pk})")
            for key, t in tokens.items()
        ]
        presets = [(name, name.replace("_", " ").capitalize()) for name in bardo_synth.PRESET_NAMES]
        voices = [("Your Golems, now", mine), ("Tokens", minted)]
        offers = {
            "left": voices,
            "right": voices,
            "rack": [("Presets", presets), ("Your racks", [(k, f"{n}’s rack") for k, n in mine])],
        }
        for name, groups in offers.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = [group for group in groups if group[1]]
            field.error_messages["invalid_choice"] = "that is not yours, and not public."


@require_safe
@never_cache
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request)
    context: Json = {"form": form}
    if form.sources and form.is_valid():
        chosen = form.cleaned_data
        lender = form.sources.get(chosen["rack"])
        rack = lender.rack if isinstance(lender, Golem) else bardo_synth.preset(chosen["rack"])
        voices = [
            _voice(form.sources[chosen[side]], rack, request.user) for side in ("left", "right")
        ]
        readings = _read(*(voice.song["cortical_state"] for voice in voices))
        context |= {
            "voices": voices,
            "differing": [reading for reading in readings if reading.gap >= NOTICEABLE],
            "alike": [reading.signal.name for reading in readings if reading.gap < NOTICEABLE],
        }
    return render(request, "sound/compare.html", context)


def _on_offer(request: HttpRequest) -> tuple[dict[str, Golem], dict[str, Token]]:
    """The asker's Golems and the newest tokens, with any older ones that the address names."""

    def named(kind: str) -> list[int]:
        asked = (value.removeprefix(f"{kind}-") for value in request.GET.dict().values())
        return [int(number) for number in asked if number.isdecimal() and len(number) < 19]

    golems = Golem.objects.with_vitals().order_by("-pk")
    golems = golems.filter(owner=request.user) if request.user.is_authenticated else golems.none()
    tokens = (*artworks.exhibited()[:OFFERED], *artworks.hung().filter(pk__in=named("token")))
    return (
        {f"golem-{g.pk}": g for g in (*golems[:OFFERED], *golems.filter(pk__in=named("golem")))},
        {f"token-{t.pk}": t for t in tokens},
    )


def _golem_of(source: Golem | Token) -> Golem:
    return source.golem if isinstance(source, Token) else source


def _voice(source: Golem | Token, rack: Json, reader: artworks.Reader) -> Voice:
    if isinstance(source, Token):
        name = artworks.artist_of(source, reader)
        snapshot = json.loads(store.read_file(source.snapshot_cid))
    else:
        name, snapshot = source.name, racks.live_song(source.pk)
    song = bardo_synth.check_snapshot(snapshot | {"rack": rack})
    return Voice(source, name, song | {"sonic_character": sonic_character(song)})


def _read(left: Json, right: Json) -> list[Reading]:
    """Every signal on both sides, the most different first."""
    lefts, rights = sources(left), sources(right)
    readings = (
        Reading(
            signal,
            (signal.show(left[signal.field]), signal.show(right[signal.field])),
            (lefts[signal.source], rights[signal.source]),
        )
        for signal in SIGNALS
    )
    return sorted(readings, key=lambda reading: -reading.gap)
