"""The eighteen kinds of module that a rack is built from."""

from bardo_synth.modules.base import Module
from bardo_synth.modules.clouds import CloudsGranular
from bardo_synth.modules.drone import PolyDrone
from bardo_synth.modules.effects import DattorroReverb, RipplesSvf
from bardo_synth.modules.melody import MarkovMelody, Quantizer, TuringMachine
from bardo_synth.modules.mixing import VCA, Mixer, NoiseSource
from bardo_synth.modules.modulation import LFO, SampleAndHold, StagesEnvelope
from bardo_synth.modules.oscillator import PlaitsOscillator
from bardo_synth.modules.rhythm import BeadsGateGen, ClockDivider, ClockJitter, ProbabilityGate

MODULE_TYPES: dict[str, type[Module]] = {
    kind.__name__: kind
    for kind in (
        PlaitsOscillator,
        NoiseSource,
        TuringMachine,
        MarkovMelody,
        Quantizer,
        PolyDrone,
        ProbabilityGate,
        BeadsGateGen,
        ClockJitter,
        ClockDivider,
        StagesEnvelope,
        LFO,
        SampleAndHold,
        VCA,
        Mixer,
        RipplesSvf,
        CloudsGranular,
        DattorroReverb,
    )
}
