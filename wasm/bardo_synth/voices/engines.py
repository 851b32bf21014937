"""Each engine is a recipe: which strands make up a note, given its pitch and three controls.

Describing spectra, not waveforms, means that nothing is ever made above the band limit.
"""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from bardo_synth.dsp.exact import bessel, exp2, hertz, power
from bardo_synth.dsp.signals import TOP_HZ, clamp
from bardo_synth.voices.wavetable import MOST_HARMONICS

NUMBERS = range(1, MOST_HARMONICS + 1)
AMPLITUDE = 0.35


class Strand(NamedTuple):
    ratio: float  # of the note's frequency
    gain: float
    partials: tuple[float, ...] = (1.0,)
    haste: float = 1.0  # how much faster than the note it dies away
    flutter: int = 0  # random turns a block, which widen the tone into a band of noise
    dust: float = 0.0  # strikes a second, for a strand that sounds only when struck
    ring: float = 0.0  # seconds that each such strike lasts


class Tone(NamedTuple):
    hz: float
    harmonics: float
    timbre: float
    morph: float


def _slope(tone: Tone, even: float = 1.0) -> list[float]:
    """A sawtooth's harmonics under a roll-off that `timbre` opens. At 0 only a sine is left."""
    keep = 0.92 * sqrt(tone.timbre)
    amplitudes, gain = [], 1.0
    for number in NUMBERS:
        amplitudes.append(gain / number * (1.0 if number % 2 else even))
        gain *= keep
    return amplitudes


def _body_and_edge(
    amplitudes: list[float], detune: float = 0.0, haste: float = 2.5
) -> list[Strand]:
    """A dark strand that lasts, and a bright one, slightly apart, that fades first."""
    shares = [0.8 / (1.0 + (number - 1) * (number - 1) / 3.0) for number in NUMBERS]
    body = tuple(a * share for a, share in zip(amplitudes, shares, strict=True))
    edge = tuple(a - kept for a, kept in zip(amplitudes, body, strict=True))
    return [Strand(1.0, 1.0, body), Strand(1.0 + detune, 1.0, edge, haste)]


def _peak(hz: float, centre: float, width: float) -> float:
    distance = (hz - centre) / width
    return 1.0 / (1.0 + distance * distance)


def virtual_analog(tone: Tone) -> list[Strand]:
    return _body_and_edge(_slope(tone, even=1.0 - tone.morph), 0.005 * tone.harmonics)


def waveshaper(tone: Tone) -> list[Strand]:
    fold, bias = 0.8 + 2.4 * tone.timbre, 0.15 + 0.6 * tone.morph
    folded = [bessel(n, fold) * (1.0 if n % 2 else bias) if n < 12 else 0.0 for n in NUMBERS]
    folded[0] = max(folded[0], 0.5)
    return _body_and_edge(folded, 0.003 * tone.harmonics)


def frequency_modulation(tone: Tone) -> list[Strand]:
    ratio, index = 1 + round(4.0 * tone.harmonics), 0.3 + 2.2 * tone.timbre
    amplitudes = [0.0] * MOST_HARMONICS
    amplitudes[0] = 0.6
    for order in range(-6, 7):
        number = 1 + order * ratio
        sign = (-1.0 if order < 0 and order % 2 else 1.0) * (-1.0 if number < 0 else 1.0)
        if number:
            amplitudes[abs(number) - 1] += sign * bessel(abs(order), index)
    return _body_and_edge(amplitudes, 0.004 * tone.morph, haste=3.0)


def formant(tone: Tone) -> list[Strand]:
    centre = 600.0 * exp2(2.0 * tone.timbre)
    second, width = centre * (1.5 + tone.harmonics), centre * (0.15 + 0.4 * tone.morph)
    amplitudes = [
        (_peak(n * tone.hz, centre, width) + 0.5 * _peak(n * tone.hz, second, width)) / sqrt(n)
        for n in NUMBERS
    ]
    amplitudes[0] = max(amplitudes[0], 0.9)
    return _body_and_edge(amplitudes, 0.001)


def additive(tone: Tone) -> list[Strand]:
    centre, width = 1.0 + 5.0 * tone.timbre * tone.timbre, 0.6 + 2.0 * tone.morph
    drawbars = (1, 2, 3, 4, 6, 8, 12, 16)[: 3 + round(5.0 * tone.harmonics)]
    amplitudes = [_peak(n, centre, width) / sqrt(n) if n in drawbars else 0.0 for n in NUMBERS]
    amplitudes[0] = max(amplitudes[0], 0.8)
    return _body_and_edge(amplitudes, 0.0012)


WAVES = (
    (1.0, 0.1, 0.05),
    (1.0, 0.0, 0.3, 0.0, 0.12, 0.0, 0.05),
    (1.0, 0.5, 0.05, 0.28, 0.0, 0.04, 0.0, 0.12),
    (1.0, 0.2, 0.45, 0.1, 0.05, 0.25, 0.0, 0.0, 0.14, 0.0, 0.0, 0.08),
    (0.9, 0.6, 0.45, 0.4, 0.3, 0.1, 0.05, 0.2, 0.05, 0.15, 0.0, 0.1, 0.0, 0.0, 0.0, 0.08),
)


def wavetable_scan(tone: Tone) -> list[Strand]:
    place = tone.morph * (len(WAVES) - 1)
    amplitudes = [0.0] * MOST_HARMONICS
    for row, wave in enumerate(WAVES):
        for index, amplitude in enumerate(wave):
            tilt = power(index + 1.0, 1.2 * tone.timbre - 0.7)
            amplitudes[index] += amplitude * tilt * max(0.0, 1.0 - abs(place - row))
    return _body_and_edge(amplitudes, 0.004 * tone.harmonics, haste=1.8)


CHORDS = ((0, 12, 24), (0, 7, 12), (0, 7, 14), (0, 5, 7), (0, 3, 7), (0, 4, 7), (0, 4, 11))


def chords(tone: Tone) -> list[Strand]:
    partials = tuple(_slope(tone, even=1.0 - tone.morph))
    chord = CHORDS[round(tone.harmonics * (len(CHORDS) - 1))]
    return [
        Strand(exp2(semitones / 12.0), 1.0 / (1.0 + 0.7 * place), partials, 1.0 + 0.4 * place)
        for place, semitones in enumerate(chord)
    ]


VOWELS = ((330.0, 800.0), (480.0, 880.0), (720.0, 1150.0), (500.0, 1800.0), (300.0, 2250.0))


def _vowel(tone: Tone, place: float) -> list[float]:
    place = clamp(place) * (len(VOWELS) - 1)
    row = min(int(place), len(VOWELS) - 2)
    size = 0.8 + 0.5 * tone.timbre
    first, second = (
        size * (a + (b - a) * (place - row)) for a, b in zip(*VOWELS[row : row + 2], strict=True)
    )
    amplitudes = [
        (_peak(n * tone.hz, first, 130.0) + 0.6 * _peak(n * tone.hz, second, 170.0)) / sqrt(n)
        + 0.2 * _peak(n * tone.hz, 2700.0 * size, 250.0) / sqrt(n)
        for n in NUMBERS
    ]
    amplitudes[0] = max(amplitudes[0], 0.45)
    return amplitudes


def vowel(tone: Tone) -> list[Strand]:
    return _body_and_edge(_vowel(tone, tone.morph), 0.006 * tone.harmonics, haste=1.4)


def speech(tone: Tone) -> list[Strand]:
    """Two vowels that come and go at the pace of syllables, over a little breath."""
    return [
        Strand(1.0, 1.0, tuple(_vowel(tone, tone.morph - 0.3)), flutter=1),
        Strand(1.002, 1.0, tuple(_vowel(tone, tone.morph + 0.3)), flutter=1),
        Strand(2400.0 / tone.hz, 0.08 * tone.harmonics, flutter=100),
    ]


def swarm(tone: Tone) -> list[Strand]:
    partials, spread = tuple(_slope(tone, even=1.0 - tone.morph)), 0.002 + 0.012 * tone.harmonics
    return [
        Strand(1.0 + spread * offset, gain, partials, 1.0 + abs(offset))
        for offset, gain in ((0.0, 1.0), (0.62, 0.6), (-1.0, 0.5))
    ]


def _modes(tone: Tone, ratios: list[float]) -> list[Strand]:
    keep, damping = 0.25 + 0.55 * tone.timbre, 1.0 - 0.8 * tone.morph
    return [
        Strand(ratio, power(keep, place), haste=1.0 + damping * (ratio - 1.0))
        for place, ratio in enumerate(ratios)
    ]


def modal(tone: Tone) -> list[Strand]:
    """From a tuned bar, through a bowl, to a free bar."""
    tuned, free = (1.0, 2.0, 4.0, 6.0, 10.0), (1.0, 2.756, 5.404, 8.933, 13.34)
    bend = tone.harmonics * tone.harmonics * tone.harmonics * tone.harmonics
    return _modes(tone, [a + (b - a) * bend for a, b in zip(tuned, free, strict=True)])


def _particles(tone: Tone) -> list[Strand]:
    """Resonators a whole number of whole tones apart, each struck by its own dust."""
    rate, ring = 0.03 * exp2(6.0 * tone.timbre), 0.25 * exp2(5.0 * tone.morph)
    stride = 2 * (1 + round(2.0 * tone.harmonics))
    steps = (0, stride, 2 * stride, 12, 12 + stride + 2, -stride)
    return [
        Strand(exp2(step / 12.0), 1.0 - 0.1 * place, dust=rate, ring=ring)
        for place, step in enumerate(steps)
    ]


def particle(tone: Tone) -> list[Strand]:
    rate = 0.2 * exp2(5.0 * tone.timbre)
    return [*_particles(tone), Strand(3.0, 0.5, flutter=200, dust=rate, ring=0.04)]


def _string(tone: Tone) -> list[float]:
    """Plucking near the bridge, as `harmonics` rises, leaves more of the upper partials."""
    node = 3.0 + 6.0 * tone.harmonics
    return [
        amplitude * sqrt(n) * min(1.0, 0.3 + 2.0 * abs(n / node - round(n / node)) + (n == 1))
        for n, amplitude in zip(NUMBERS, _slope(tone), strict=True)
    ]


def karplus_strong(tone: Tone) -> list[Strand]:
    return _body_and_edge(_string(tone), 0.0006, haste=6.0 - 4.0 * tone.morph)


def inharmonic_string(tone: Tone) -> list[Strand]:
    stiffness = 0.0003 + 0.006 * tone.harmonics * tone.harmonics
    return _modes(
        tone, [n * sqrt((1.0 + stiffness * n * n) / (1.0 + stiffness)) for n in range(1, 7)]
    )


def dusty_string(tone: Tone) -> list[Strand]:
    bowed = Strand(2.0, 0.35, tuple(_slope(tone)), dust=2.0 + 5.0 * tone.morph, ring=0.5)
    return [*karplus_strong(tone), bowed]


def winds(tone: Tone) -> list[Strand]:
    breath = 0.15 + 0.6 * tone.harmonics
    return [
        Strand(1.0, 1.0, tuple(_slope(tone, even=tone.morph))),
        Strand(2.0, breath, flutter=2),
        Strand(3.0, breath * tone.timbre, flutter=5),
        Strand(6.0, 0.4 * breath * tone.timbre, flutter=50),
    ]


def resonator(tone: Tone) -> list[Strand]:
    """A struck tube: odd modes, the upper ones restless."""
    stretch = 1.0 + 0.02 * tone.harmonics
    modes = _modes(tone, [1.0, 3.0 * stretch, 5.0 * stretch, 7.0 * stretch * stretch])
    return [modes[0], *(mode._replace(flutter=1) for mode in modes[1:])]


def noise(tone: Tone) -> list[Strand]:
    """Two bands of noise. Narrow, they still carry a pitch."""
    width = (2, 4, 8, 20, 50, 200)[round(5.0 * tone.morph)]
    return [
        Strand(1.0, 1.0, flutter=width),
        Strand(2.0 + round(2.0 * tone.harmonics), tone.timbre, haste=2.0, flutter=2 * width),
    ]


def particle_and_noise(tone: Tone) -> list[Strand]:
    return [*particle(tone), Strand(1.0, 0.25, flutter=4), Strand(2.0, 0.1, flutter=40)]


ENGINES: dict[str, Callable[[Tone], list[Strand]]] = {
    "virtual analog": virtual_analog,
    "waveshaper": waveshaper,
    "FM": frequency_modulation,
    "formant": formant,
    "additive": additive,
    "wavetable": wavetable_scan,
    "chords": chords,
    "vowel": vowel,
    "speech": speech,
    "swarm": swarm,
    "modal": modal,
    "particle noise": particle,
    "Karplus-Strong": karplus_strong,
    "inharmonic string": inharmonic_string,
    "dusty string": dusty_string,
    "winds": winds,
    "resonator": resonator,
    "noise": noise,
    "particle and noise": particle_and_noise,
}
RECIPES = tuple(ENGINES.values())


class Colour(NamedTuple):
    """Everything that a note's spectrum depends on."""

    engine: int
    semitone: int
    harmonics: float
    timbre: float
    morph: float
    warmth: float


@lru_cache(maxsize=256)
def strands_of(colour: Colour) -> tuple[Strand, ...]:
    """The recipe, warmed, cut off at the band limit, and as loud as every other."""
    hz = hertz(colour.semitone)
    recipe = RECIPES[colour.engine](Tone(hz, colour.harmonics, colour.timbre, colour.morph))
    strands, energy = [], 1e-9
    for strand in recipe:
        partials = _warmed(strand.partials, hz * strand.ratio, colour.warmth)
        strands.append(strand._replace(partials=partials))
        presence = 0.25 if strand.dust else 1.0
        for amplitude in partials:
            energy += presence * amplitude * amplitude * strand.gain * strand.gain
    level = AMPLITUDE / sqrt(max(energy, 0.05))
    return tuple(strand._replace(gain=strand.gain * level) for strand in strands)


def _warmed(partials: tuple[float, ...], hz: float, warmth: float) -> tuple[float, ...]:
    """Warmth is a fuller octave and a softer top."""
    warmed = []
    for number, amplitude in enumerate(partials, 1):
        height = number * hz / 2800.0
        fade = clamp((TOP_HZ - number * hz * 1.03) / 1500.0)
        octave = 0.5 + warmth if number == 2 else 1.0
        warmed.append(amplitude * fade * octave / (1.0 + 1.5 * warmth * height * height))
    while warmed and abs(warmed[-1]) < 2e-4:
        warmed.pop()
    return tuple(warmed)
