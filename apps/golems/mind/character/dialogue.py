"""A remark on another Golem's picture, and the answer to a remark on its own.

Both are public. An answer is never answered, and neither changes a mood or a belief.
"""

from apps.golems.mind.character import happenings
from apps.golems.mind.character.phrases import dialogue
from apps.golems.mind.character.phrasing import Writer, feelings
from apps.golems.mind.protocol import titles, words
from apps.golems.mind.protocol.character import Aspect
from apps.golems.mind.protocol.events.art import Answered
from apps.golems.mind.protocol.letters import Remarked, Showing
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Remark, Reply
from apps.golems.mind.protocol.scene import Scene
from apps.golems.mind.state import State

_LIKED = 0.8  # in resonance


def remark(state: State, out: Outcome, showing: Showing, resonance: float) -> str:
    writer, scene = Writer(state), showing.scene
    aspects = _aspects(state, scene)
    aspect = max(aspects, key=lambda a: (a not in showing.discussed, aspects[a] * _rest(state, a)))
    happenings.mark_told(state, aspect)
    exchange, likes = dialogue.EXCHANGES[writer.traits.manner], resonance >= _LIKED
    first, last = scene.prices[0], scene.prices[-1]
    seen = writer.say(
        dialogue.OBSERVATIONS[aspect],
        title=f"“{showing.title}”" if titles.tells_only_a_feeling(showing.title) else "",
        **feelings(scene.emotion, state.affect.emotion),
        first=words.price(first),
        last=words.price(last),
        move=words.percent(last / first - 1),
        lines=words.count(len(scene.edges), "line"),
        broken=words.count(sum(edge.refuted for edge in scene.edges), "broken line"),
        vitality=words.percent(scene.vitality),
    )
    text = f"{seen} {writer.say(exchange.likes if likes else exchange.dislikes)}"
    out.records.append(
        Remark(
            id=showing.token_id,
            at=out.at,
            artist_id=showing.artist_id,
            aspect=aspect,
            likes=likes,
            text=text,
        )
    )
    return text


def _rest(state: State, aspect: Aspect) -> float:
    return min(1.0, 0.2 + happenings.hours_since(state, aspect) / 24)


def _aspects(state: State, scene: Scene) -> dict[Aspect, float]:
    """What can be seen in the picture, with how much each strikes this Golem."""
    market, ideas = happenings.concern(state, "market"), happenings.concern(state, "ideas")
    found: dict[Aspect, float] = {}
    found["same_mood" if scene.emotion == state.affect.emotion else "other_mood"] = 1.0
    move = scene.prices[-1] / scene.prices[0] - 1
    if abs(move) >= 0.015:
        found["rising" if move > 0 else "falling"] = min(1.5, abs(move) / 0.03) * market
    elif abs(move) < 0.005 and len(scene.prices) > 1:
        found["level"] = 0.7 * market
    if any(edge.refuted for edge in scene.edges):
        found["broken"] = 0.9 * ideas
    if len(scene.edges) >= 10:
        found["crowded"] = 0.5 * ideas
    elif 0 < len(scene.edges) <= 3:
        found["bare"] = 0.8 * ideas
    if scene.vitality < 0.4:
        found["frail"] = 1.2 * happenings.concern(state, "age")
    return found


def answer(state: State, out: Outcome, heard: Remarked) -> None:
    """It cannot answer for a picture that it has forgotten."""
    piece = state.studio.pieces.get(heard.token_id)
    is_on = "inter_golem_dialogue" in state.config.oneirography.enable_features
    if not (is_on and piece and piece.own_work):
        return
    writer = Writer(state)
    exchange = dialogue.EXCHANGES[writer.traits.manner]
    moods = feelings(piece.subject.emotion, state.affect.emotion)
    if moods["then"] == moods["now"]:
        moods["feel"] = ""  # there is no change to tell of
    rating = f"{piece.judgement.rating:.2f}" if piece.judgement else ""
    lines = (
        writer.say(dialogue.ANSWERS[heard.aspect], **moods),
        writer.remark(dialogue.OWN_RATING, rating=rating),
        writer.say(exchange.praised if heard.likes else exchange.faulted),
    )
    text = " ".join(filter(None, lines))
    out.records.append(
        Reply(
            id=state.bump("reply"),
            at=out.at,
            token_id=heard.token_id,
            viewer_id=heard.viewer_id,
            text=text,
        )
    )
    news = f"Another Golem remarked on “{piece.title}”, and I answered: “{text}”"
    out.events.append(Answered(text=news, token_id=heard.token_id))
