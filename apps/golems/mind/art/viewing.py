"""Looking at another Golem's dream."""

from apps.golems.mind.art.art_state import Piece, Subject
from apps.golems.mind.art.attachment import keep_in_mind, record, trusts
from apps.golems.mind.character import dialogue
from apps.golems.mind.learning import recording
from apps.golems.mind.learning.grimoire import resonance
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.events.art import ArtViewed
from apps.golems.mind.protocol.letters import Showing
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Origin
from apps.golems.mind.protocol.terms import Claim, Pad
from apps.golems.mind.state import State

_CONTAGION = 0.4  # how far a picture draws its feeling towards the dreamer's
_EDGES_NOTICED = 4


def view(state: State, out: Outcome, showing: Showing) -> None:
    """A work moves it the first time only."""
    scene, tag = showing.scene, f"token:{showing.token_id}"
    edges = tuple(
        claim
        for edge in scene.edges[:_EDGES_NOTICED]
        if (claim := edge.claim) and all(map(cues.is_cue, edge.cues))
    )
    piece = Piece(
        showing.token_id,
        showing.title,
        out.at,
        Subject(
            scene.dream_id, showing.setting, scene.pad, scene.phase, edges, emotion=scene.emotion
        ),
        own_work=False,
        moved_age=state.age,
        standing=showing.standing,
    )
    keep_in_mind(state, piece)
    record(state, out, piece)
    if not any(tag in entry.tags for entry in state.grimoire.entries.values()):
        _respond(state, out, showing, edges)


def _respond(state: State, out: Outcome, showing: Showing, edges: tuple[Claim, ...]) -> None:
    scene, affect = showing.scene, state.affect
    closeness = resonance(affect.pad, scene.pad)
    remark = dialogue.remark(state, out, showing, closeness)
    lines = [f"I have looked at “{showing.title}”, by {showing.artist}, and said: “{remark}”"]
    if edges:
        trust, claim = max(zip(trusts(state, "causal_link", edges), edges, strict=True))
        stance = "I believe too" if trust > 0.5 else "I doubt" if trust else "I do not hold"
        lines.append(f"It draws a line {cues.traced(claim)}, which {stance}.")
    entry = recording.add_entry(
        state,
        out,
        "art_impression",
        f"On seeing “{showing.title}”",
        " ".join(lines),
        Origin(kind="token", id=showing.token_id, golem_id=showing.artist_id),
        status="active",
        resonance=round(closeness, 3),
        tags=("art_impression", f"token:{showing.token_id}"),
    )
    pairs = zip(scene.pad, affect.pad, strict=True)
    shift = Pad(*(round(_CONTAGION * (theirs - ours), 3) for theirs, ours in pairs))
    affect.jolt(*shift)
    state.studio.last_seen = (showing.token_id, state.tick)
    out.events.append(
        ArtViewed(text=entry.text, token_id=showing.token_id, entry_id=entry.id, shift=shift)
    )
