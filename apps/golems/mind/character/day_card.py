"""What a Golem says of its day. The card shows the figures beside it."""

from apps.golems.mind.character import happenings, motifs
from apps.golems.mind.character.asides import aside
from apps.golems.mind.character.character_state import Happening
from apps.golems.mind.character.phrases import days
from apps.golems.mind.character.phrases.facts import KINDS
from apps.golems.mind.character.phrasing import Writer
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Day
from apps.golems.mind.protocol.terms import Category
from apps.golems.mind.state import State

_DAYS_COMPARED = 30
_GOOD_NEWS, _BAD_NEWS = {"gain", "right", "sold", "care"}, {"loss", "fall", "weak"}
_SKILLS: dict[Category, str] = {
    "direction": "which way the price would go",
    "price": "where the price would land",
    "volatility": "how hard it would swing",
    "volume": "how much would trade",
    "floor": "how low it would dip",
}


def narrate(state: State, day: Day) -> Day:
    """`day` with its summary. This begins the next day."""
    writer, character = Writer(state, owner="you"), state.character
    candidates = [each for each in character.today.values() if each.kind != "older"]
    ranked = happenings.most_telling(state, candidates)
    sayable = [
        each
        for each in ranked
        if writer.has_reaction_to(each) or each.surprise >= happenings.NEEDS_NO_COMMENT
    ]
    told = (sayable or ranked)[:1]
    # What its owner did is always worth a word to them.
    told += [each for each in ranked if not KINDS[each.kind].topic and each not in told]
    lines = [_sum_up(writer, day, told)]
    is_mannered = any(writer.has_reaction_to(each) for each in told)
    for happening in told:
        lines.append(_tell(writer, happening))
        happenings.mark_told(state, KINDS[happening.kind].tone)
    lines.append(_good_night(writer, day, told, is_mannered=is_mannered))
    character.today, character.dawn_price = {}, state.senses.price
    character.day_scores = [*character.day_scores[1 - _DAYS_COMPARED :], day.accuracy]
    summary = f"Day {day.id}: {' '.join(filter(None, lines))}"
    return day.model_copy(update={"summary": summary, "mentions": happenings.sibling_in(told)})


def _tell(writer: Writer, happening: Happening) -> str:
    state, kind = writer.state, KINDS[happening.kind]
    motif = state.character.motifs.get(kind.tone)
    is_echo = kind.origin and motif and motif.source.day < happening.day and not happening.is_record
    if is_echo and (echo := writer.remark(days.MOTIF, **motifs.slots(state, kind.tone))):
        return f"{writer.flatly(happening)} {echo}"
    return writer.in_its_manner(happening) or writer.flatly(happening)


def _good_night(writer: Writer, day: Day, told: list[Happening], *, is_mannered: bool) -> str:
    """It never makes light of a death, or calls a day good or bad against what it has just told."""
    tones = {KINDS[each.kind].tone for each in told}
    if "grief" in tones:
        return ""
    # Its manner need not show twice running.
    if is_mannered and day.id % 3 and (text := writer.remark(days.TO_BED)):
        return text
    good, bad = days.GOOD_NIGHTS[writer.traits.manner]
    lines, at_odds = (good, _BAD_NEWS) if day.mood.pleasure >= 0 else (bad, _GOOD_NEWS)
    fitting = "" if tones & at_odds else writer.remark(lines)
    return fitting or aside(writer, is_wanted=True) or writer.say(days.TO_BED)


def _sum_up(writer: Writer, day: Day, told: list[Happening]) -> str:
    """If it can, on a topic that is neither yesterday's nor that of the rest of the card."""
    state = writer.state
    dawn, price = state.character.dawn_price, state.senses.price
    surprises, taken = _surprises(state, day), [KINDS[each.kind].topic for each in told]

    def worth(name: str) -> float:
        topic, _ = days.SUMMARIES[name]
        is_rested = happenings.hours_since(state, f"day-{topic}") > 36 and topic not in taken
        return surprises[name] * happenings.concern(state, topic) * (1 if is_rested else 0.3)

    topic, templates = days.SUMMARIES[max(surprises, key=worth)]
    happenings.mark_told(state, f"day-{topic}")
    return writer.say(
        templates,
        price=words.price(price),
        dawn_price=words.price(dawn or price),
        moved=words.moved(price / (dawn or price) - 1),
        pnl=words.dollars(day.pnl),
        costs=words.dollars(day.costs),
        accuracy=f"{day.accuracy:.1%}",
        days=words.count(len(state.character.day_scores) + 1, "day"),
        predictions=words.count(day.predictions, "prediction"),
        best=_SKILLS[day.best_category],
        worst=_SKILLS[day.worst_category],
        vitality=words.percent(state.clocks.vitality),
    )


def _surprises(state: State, day: Day) -> dict[str, float]:
    """Each summing-up that is true of the day, with how much it stands out."""
    character = state.character
    found = {"skills": 0.4, "vitality": 0.3 + (1 - state.clocks.vitality) / 2}
    if day.id == 1:
        found["first"] = 3.0
    if character.dawn_price:
        move = abs(state.senses.price / character.dawn_price - 1)
        found |= {"price_returned": 0.7} if move < 0.004 else {"price_moved": move / 0.03}
    if day.pnl > day.costs:
        found["paid_its_way"] = 3.0
    elif day.pnl:
        found["made" if day.pnl > 0 else "lost"] = 0.4 + 4 * abs(day.pnl) / max(1, day.costs)
    scores = character.day_scores
    if len(scores) >= 3 and not min(scores) <= day.accuracy <= max(scores):
        found["sharpest" if day.accuracy > max(scores) else "dullest"] = 1.5
    return found
