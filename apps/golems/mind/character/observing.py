"""Finding happenings in what a tick recorded. No quiet tick comes here."""

from collections.abc import Sequence
from math import expm1

from apps.events.schema import Payload
from apps.golems.mind.character import claims
from apps.golems.mind.character.happenings import note
from apps.golems.mind.protocol import cues, letters, titles, words
from apps.golems.mind.protocol.events import art, conduct, kin, learning, life
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.records import Decision, Heeding, Hour, Hypothesis, Trade
from apps.golems.mind.protocol.terms import DAY, PHASES, Cause, micro
from apps.golems.mind.state import EpisodeMemory, State

_LEAST_HOUR, _LEAST_SHOCK = 0.004, 0.003  # the least moves worth a word
_LEAST_QUIET_HOURS = 4
_LEAST_AMOUNT = micro(0.01)
_TELLING_RETURN = 0.012  # of a trade
_WEAK = PHASES.index("conservation")
_DEATHS: dict[Cause, str] = {
    "economic": "for want of money",
    "epistemic": "of no longer understanding the market",
    "stochastic": "by sheer chance",
}
_REQUESTS = {"raise_position_limit": "to stake more", "resume_trading": "to trade again"}


def begin(state: State) -> None:
    """At birth. A Golem that was born before there was character never comes here."""
    character, price = state.character, state.senses.price
    character.from_birth, character.last_episode, character.dawn_price = True, 0, price
    character.prices = (price, price, price) if price else None


def read_records(state: State, out: Outcome) -> None:
    """After a quarter hour, or a tick in which money moved."""
    for record in out.records:
        match record:
            case Trade(closed_at=out.at):
                _trade(state, record)
            case Range(closed_at=out.at, shadow=False):
                _range(state, record, out.at)
            case Hypothesis(status="validated" | "refuted"):
                _verdict(state, record, out.at)
            case Heeding(saved=int(saved)) if abs(saved) >= _LEAST_AMOUNT:
                kind = "warning_saved" if saved > 0 else "warning_cost"
                note(state, kind, 1.3, abs(saved), amount=words.dollars(saved))
            case Hour():
                _price(state, record.price)
                _health(state, record)
    _episodes(state)


def _episodes(state: State) -> None:
    character, latest = state.character, state.count("episode")
    if character.last_episode is not None and latest > character.last_episode:
        for memory in state.study.memories[character.last_episode - latest :]:
            if memory.about == "market":
                _hour(state, memory)
            elif memory.about == "shock" and abs(memory.move) >= _LEAST_SHOCK:
                size, kind = abs(memory.move), "drop" if memory.move < 0 else "leap"
                note(state, kind, size / 0.008, size, gist=memory.gist, **_setting(memory.cues))
    character.last_episode = latest


def _setting(under: Sequence[str]) -> dict[str, str]:
    signs = tuple(cue for cue in under if cue in ("climb", "sag", "lull", "crowd", "desert"))
    sessions = tuple(cue for cue in under if cue in cues.CALENDAR)
    return {"after": cues.named(signs[:1]), "during": cues.named(sessions[-1:])}


def _hour(state: State, memory: EpisodeMemory) -> None:
    character, price = state.character, words.price(state.senses.price)
    size = abs(expm1(memory.move))
    if size >= _LEAST_HOUR:
        # Against the usual hour, and against what anyone would call large.
        surprise = size / state.senses.deviation(60) / 4 + size / 0.025
        kind = "fall" if memory.move < 0 else "rise"
        details = _setting(memory.cues)
        note(state, kind, surprise, size, move=words.percent(size), price=price, **details)
    if not memory.was_wild:
        character.quiet_hours += 1
        return
    hours, character.quiet_hours = character.quiet_hours, 0
    if hours >= _LEAST_QUIET_HOURS:
        note(state, "quiet", hours / 8, hours, hours=str(hours))


def _price(state: State, price: float) -> None:
    if not (prices := state.character.prices):
        return
    first, low, high = prices
    state.character.prices = (first, min(low, price), max(high, price))
    change = price / first - 1
    if state.age > DAY and not low <= price <= high:
        kind = "low" if price < low else "high"
        since = f"{'down' if change < 0 else 'up'} {words.percent(change)}"
        surprise = 0.6 + min(0.8, abs(change) * 4)
        note(
            state, kind, surprise, abs(change), price=words.price(price), since=since, extreme=kind
        )


def _health(state: State, hour: Hour) -> None:
    character, rank = state.character, PHASES.index(hour.phase)
    before, character.phase_rank = character.phase_rank, rank
    if not state.alive:
        return
    body = {"lived": words.span(state.age), "vitality": words.percent(hour.vitality)}
    if before is not None and rank != before and max(rank, before) >= _WEAK:
        worst = max(rank, before)
        kind = "weakened" if rank > before else "recovered"
        phase = f"the {PHASES[worst].title()} phase"
        # It can cross the same line many times, and only the first is news.
        known = character.greatest.get(kind)
        note(
            state,
            kind,
            0.4 if known and known.size >= worst else worst - 0.8,
            worst,
            phase=phase,
            **body,
        )
    elif (days := state.age // DAY) > 1 and days > character.birthdays:
        character.birthdays = days
        dreams = words.count(state.count("dreams"), "dream")
        note(state, "older", 0.3 if days % 7 else 1.2, days, dreams=dreams, **body)


def _trade(state: State, trade: Trade) -> None:
    pnl = trade.pnl or 0
    if abs(pnl) < _LEAST_AMOUNT:
        return
    surprise = abs(pnl / trade.stake) / _TELLING_RETURN
    if trade.shadow:
        kind, surprise = "missed" if pnl > 0 else "dodged", min(0.8, surprise / 4)
    else:
        kind, surprise = "won" if pnl > 0 else "lost", 0.7 + surprise
    note(
        state,
        kind,
        surprise,
        abs(pnl),
        amount=words.dollars(pnl),
        bought=words.price(trade.entry_price),
        sold=words.price(trade.exit_price or 0),
        held=words.span((trade.closed_at or 0) - trade.at),
    )


def _range(state: State, record: Range, at: int) -> None:
    if abs(result := record.against_holding) >= _LEAST_AMOUNT:
        kind = "range_won" if result > 0 else "range_lost"
        surprise = 0.7 + abs(result / record.stake) / _TELLING_RETURN
        held = words.span(at - record.at)
        note(state, kind, surprise, abs(result), amount=words.dollars(result), held=held)


def _verdict(state: State, hypothesis: Hypothesis, at: int) -> None:
    """The longer a guess has lasted, the more its end is felt."""
    tests, is_true = hypothesis.hits + hypothesis.misses, hypothesis.status == "validated"
    note(
        state,
        "proved" if is_true else "refuted",
        3 if is_true else 0.5 + min(1.5, tests / 30) + 0.3 * claims.is_plain(hypothesis.claim),
        tests,
        claim=claims.stated(hypothesis.claim),
        score=claims.score(hypothesis.hits, tests),
        held=words.span(at - hypothesis.at),
    )


def read_letter(state: State, letter: letters.Letter, events: Sequence[Payload]) -> None:
    """`events` are those that reading it caused. A letter that changed nothing has none."""
    for event in events:
        _from_its_owner(state, letter, event)
        _from_other_golems(state, letter, event)
        _of_pictures(state, letter, event)


def _from_its_owner(state: State, letter: letters.Letter, event: Payload) -> None:
    match event:
        case conduct.Fed():
            note(state, "fed" if event.by_owner else "given", 2.0)
        case conduct.Steered(choice="wake", agrees=False):
            note(state, "woken", 1.0)
        case conduct.Steered(choice="careful" | "bold" | "thrifty" | "curious"):
            opinion = "and I agreed" if event.agrees else "against my advice"
            note(state, "steered", 1.2, choice=event.choice, opinion=opinion)
        case conduct.Paused(paused=True):
            note(state, "paused", 1.2)
        case learning.HeuristicFormed() if isinstance(letter, letters.Reconfigure):
            note(state, "taught", 1.8)


def read_decision(state: State, decision: Decision) -> None:
    """Its owner has answered."""
    if request := _REQUESTS.get(decision.action):
        kind = "allowed" if decision.status == "approved" else "refused"
        note(state, kind, 1.6, request=request)
    elif decision.status == "rejected":
        note(state, "spared", 2.5, title=title_of(state, decision.value))


def _from_other_golems(state: State, letter: letters.Letter, event: Payload) -> None:
    match letter, event:
        case letters.Stain(bloodstain=stain, kin=is_kin), learning.BloodstainReceived():
            how = _DEATHS.get(stain.cause, "")
            if is_kin:  # the latest loss is the greatest
                note(state, "bereaved", 3, state.age, stain.golem_id, how=how)
            else:
                note(state, "stranger_died", 0.7, how=how)
        case _, kin.CladeTaught(sibling_id=sibling, entry_ids=taken):
            totals = state.character.lessons_from
            totals[sibling] = totals.get(sibling, 0) + len(taken)
            lessons = words.count(len(taken), "lesson")
            note(state, "lesson", 0.8, len(taken), sibling, lessons=lessons)
        case _, kin.MoodCaught(sibling_ids=(sibling,)):
            feeling = "excitement" if event.shift.pleasure > 0 else "alarm"
            note(state, "mood", 0.7, 0, sibling, feeling=feeling)


def _of_pictures(state: State, letter: letters.Letter, event: Payload) -> None:
    piece = state.studio.pieces.get(getattr(event, "token_id", 0))
    if piece is None:
        return
    details = {"title": title_of(state, piece.token_id), "emotion": piece.subject.emotion or ""}
    match event:
        case life.TokenMinted():
            note(state, "painted", 0.6, **details)
        case art.Paid(source="sale") if piece.own_work and event.amount > 0:
            note(state, "sold", 1.5, event.amount, amount=words.dollars(event.amount), **details)
        case art.Acquired():
            note(state, "returned" if event.own_work else "bought", 1.6, **details)
        case art.Burned():
            note(state, "burned", 2.5, **details)
        case art.ArtViewed():
            note(state, "viewed", 0.5, **details)
        case art.Answered() if isinstance(letter, letters.Remarked) and letter.likes:
            note(state, "praised", 0.3, **details)


def title_of(state: State, token_id: int) -> str:
    """The first release titled a picture after its findings, which may be private."""
    title = state.studio.pieces[token_id].title
    return f"“{title if titles.tells_only_a_feeling(title) else f'No. {token_id}'}”"
