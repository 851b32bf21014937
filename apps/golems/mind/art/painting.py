"""Which dreams become pictures, and what each picture is drawn from."""

from statistics import median

from apps.golems.mind.art import token_actions
from apps.golems.mind.art.art_state import Subject
from apps.golems.mind.protocol.confidence import INVALIDATED, trust_in
from apps.golems.mind.protocol.records import Dream, Entry
from apps.golems.mind.protocol.scene import MOST_EDGES, Scene, SceneEdge
from apps.golems.mind.protocol.terms import DAY, Claim, Setting, clamp, micro
from apps.golems.mind.state import State

PICTURE_COST = micro(0.05)
MOST_A_DAY = 2

_DREAMS_COMPARED = 8


def significance(dream: Dream, new_edges: int) -> float:
    finds = len(dream.insight_ids) + len(dream.hypothesis_ids)
    return round(0.5 * new_edges + 0.1 * finds + 0.5 * dream.pad.arousal, 3)


def choose(state: State, dream: Dream, new_edges: int) -> bool:
    """Pay for the picture if the dream is in the better half of its last few, and budgets allow."""
    studio, config = state.studio, state.config.oneirography
    weight, rivals = significance(dream, new_edges), studio.significances
    studio.significances = [*rivals[1 - _DREAMS_COMPARED :], weight]
    studio.painted = [age for age in studio.painted if state.age - age < DAY]
    if (
        "dream_journal" not in config.enable_features
        or (rivals and weight < median(rivals))
        or len(studio.painted) >= MOST_A_DAY
        or PICTURE_COST + studio.gas_allowance > micro(config.max_per_dream_usd)
        or not token_actions.within_art_budget(state, PICTURE_COST)
    ):
        return False
    studio.painted.append(state.age)
    state.purse.charge("art", PICTURE_COST)
    return True


def subject_of(state: State, dream: Dream, cues: tuple[str, ...]) -> Subject:
    def claims(ids: tuple[int, ...]) -> tuple[Claim, ...]:
        return tuple(claim for key in ids if (claim := state.grimoire.entries[key].claim))

    guesses = tuple(
        staged.hypothesis.claim
        for staged in state.study.staged
        if staged.hypothesis.dream_id == dream.id
    )
    return Subject(
        dream.id,
        Setting(dream.regime, dream.situation, cues),
        dream.pad,
        dream.phase,
        claims(dream.edge_ids),
        dream.edge_ids,
        claims(dream.insight_ids) + guesses,
        dream.emotion,
        state.senses.price,
        state.age,
        state.character.last_dreamed,
    )


def scene_of(state: State, dream: Dream, subject: Subject) -> Scene:
    """The dream's own edges come first, and then those that touch what it was about."""

    def nearness(entry: Entry) -> tuple[bool, bool, int]:
        touches = entry.claim is not None and entry.claim.cues[0] in subject.setting.cues
        return entry.id in dream.edge_ids, touches, entry.id

    links = [entry for entry in state.grimoire.entries.values() if entry.type == "causal_link"]
    clocks = state.clocks
    return Scene(
        hand=state.song.seed,
        dream_id=dream.id,
        emotion=dream.emotion,
        phase=dream.phase,
        pad=dream.pad,
        vitality=round(clamp(clocks.vitality), 4),
        clocks=(round(clocks.economic, 4), round(clocks.epistemic, 4), round(clocks.stochastic, 4)),
        prices=dream.prices,
        edges=tuple(
            SceneEdge(
                cues=entry.claim.cues,
                effect=entry.claim.effect,
                confidence=round(trust_in(entry, state.age), 2),
                pad=entry.pad,
                new=entry.origin.kind == "dream" and entry.origin.id == dream.id,
                refuted=trust_in(entry, state.age) < INVALIDATED,
                inherited=entry.origin.kind == "ancestor",
            )
            for entry in sorted(links, key=nearness, reverse=True)[:MOST_EDGES]
            if entry.claim
        ),
    )
