"""Reading letters, and answering the owner."""

from apps.golems.mind.art import market_letters, minting, regret
from apps.golems.mind.character import observing
from apps.golems.mind.learning import dreams, shared_knowledge, taught_rules
from apps.golems.mind.mortality import bloodstains
from apps.golems.mind.perception import contagion, model_answers, steer_opinions
from apps.golems.mind.perception.affect import TEMPERAMENTS
from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.events.conduct import Fed, Paused, Reconfigured, Steered, SteerEnded
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, Pad, SteerChoice
from apps.golems.mind.state import State, Steering
from apps.golems.mind.state_views import steer_effect
from apps.golems.mind.trading import approvals, custody


def read(state: State, out: Outcome, letter: letters.Letter) -> None:
    earlier = len(out.events)
    is_done = state.custody and custody.read(state, out, state.custody, letter)
    if not (is_done or isinstance(letter, letters.Moved | letters.Waiver | letters.Venues)):
        _read(state, out, letter)
    observing.read_letter(state, letter, out.events[earlier:])


def _read(state: State, out: Outcome, letter: letters.CommonLetter) -> None:
    match letter:
        case letters.Feed():
            _feed(state, out, letter)
        case letters.Steer():
            _steer(state, out, letter.choice)
        case letters.Pause():
            _pause(state, out, letter.paused)
        case letters.Retire():
            pass  # the heartbeat ends the life, once every other letter is read
        case letters.Reconfigure() | letters.TakeBack() | letters.Decide():
            _read_ruling(state, out, letter)
        case letters.Press():
            minting.press(state, out, letter.title)
        case letters.Stain() | letters.Teaching() | letters.Contagion():
            _read_from_others(state, out, letter)
        case letters.Voiced() | letters.Answer() | letters.Unanswered() | letters.Billed():
            model_answers.read(state, out, letter)
        case _:
            market_letters.read(state, out, letter)


def _read_ruling(
    state: State, out: Outcome, letter: letters.Reconfigure | letters.TakeBack | letters.Decide
) -> None:
    match letter:
        case letters.Reconfigure():
            _reconfigure(state, out, letter.config)
        case letters.TakeBack():
            taught_rules.take_back(state, letter.key)
        case letters.Decide():
            _decide(state, out, letter)


def _read_from_others(state: State, out: Outcome, letter: letters.KinLetter) -> None:
    match letter:
        case letters.Stain(kin=True):
            bloodstains.receive(state, out, letter.bloodstain)
            contagion.grieve(state)
        case letters.Stain():
            bloodstains.receive(state, out, letter.bloodstain, bloodstains.HEARSAY, kin=False)
        case letters.Teaching():
            shared_knowledge.take(state, out, letter)
        case letters.Contagion():
            contagion.catch(state, out, letter)


def _decide(state: State, out: Outcome, answer: letters.Decide) -> None:
    decision = approvals.decide(state, out, answer.decision_id, answer.approve)
    if decision:
        observing.read_decision(state, decision)
    if decision and decision.action == "burn":
        regret.read_decision(state, out, decision)


def _feed(state: State, out: Outcome, feed: letters.Feed) -> None:
    state.purse.move(out, "owner" if feed.by_owner else "patrons", "purse", feed.amount, "Feeding")
    if feed.by_owner:
        state.chronicle.fed_age = state.age
    state.affect.jolt(pleasure=0.5, dominance=0.3)
    bought = words.span(feed.amount / max(state.purse.burn_per_day, 1) * DAY)
    text = (
        f"{'My owner' if feed.by_owner else 'Someone'} fed me"
        f" {words.dollars(feed.amount)}. At the rate I spend, that pays for {bought}."
    )
    out.events.append(Fed(text=text, amount=feed.amount, by_owner=feed.by_owner))


def _pause(state: State, out: Outcome, paused: bool) -> None:
    if paused != state.desk.paused:
        state.desk.paused = paused
        held = " I will still sell the ETH that I hold as planned." if state.desk.position else ""
        text = (
            f"I will buy nothing until told otherwise, and only practise.{held}"
            if paused
            else "I may trade again."
        )
        out.events.append(Paused(text=text, paused=paused))


def _reconfigure(state: State, out: Outcome, config: Config) -> None:
    changed = [
        name
        for name, value in config
        if value != getattr(state.config, name) and name not in ("funding", "rules")
    ]
    if config.safety != state.config.safety:
        # They were asked under limits that no longer stand.
        for decision in [
            held for held in state.cage.decisions if held.action == "raise_position_limit"
        ]:
            approvals.settle(state, out, decision, "lapsed")
    old, new = TEMPERAMENTS[state.config.strategy.risk], TEMPERAMENTS[config.strategy.risk]
    state.affect.temperament = Pad(
        *(now + to - was for now, was, to in zip(state.affect.temperament, old, new, strict=True))
    )
    taught, risk = state.config.rules, state.config.strategy.risk
    state.config, state.studio.round_due = config, 0
    taught_rules.match_settings(state, out, taught)
    state.cage.amend(config.safety, state.age)
    if changed:
        text = f"My {words.listed(changed)} settings have changed."
    elif taught != config.rules:
        text = "The rules that I am taught have changed."
    else:
        text = "My settings are as they were."
    if config.strategy.risk != risk:
        text += f" I was {risk} with money, and am now {config.strategy.risk}."
    if state.cage.waiting:
        wait = max(due for due, _ in state.cage.waiting.values()) - state.age
        text += f" The looser limits wait up to {words.span(wait)}."
    out.events.append(Reconfigured(text=text))


def _steer(state: State, out: Outcome, choice: SteerChoice) -> None:
    if choice == "dream":
        objection = dreams.obstacle_to_dreaming(state)
        text = f"I cannot: {objection}." if objection else "Very well. I will sleep on it."
        out.events.append(Steered(text=text, choice=choice, agrees=not objection))
        if not objection:
            dreams.fall_asleep(state, out, "owner")
    elif choice == "wake":
        text = "I am awake, though I had not finished." if state.dream else "I was not asleep."
        out.events.append(Steered(text=text, choice=choice, agrees=not state.dream))
        if state.dream:
            dreams.wake(state, out, state.dream, early=True)
    else:
        end_steer(state, out)
        agrees, text = _opinion(state, choice)
        out.events.append(Steered(text=text, choice=choice, agrees=agrees))
        if choice != "steady":
            thinking = state.purse.balance("thinking")
            state.steering = Steering(
                choice,
                state.age,
                state.age + DAY,
                state.performance.pnl,
                thinking,
                state.count("trades"),
            )


def _opinion(state: State, choice: SteerChoice) -> tuple[bool, str]:
    if choice == "steady":
        return True, "I will follow my own judgement."
    agrees, deed, reason = steer_opinions.opinion_of_steer(state, choice)
    spirit = "and gladly" if agrees else "though I think it a mistake"
    return agrees, f"I will {deed} for a day, {spirit}: {reason}."


def end_steer(state: State, out: Outcome) -> None:
    choice, effect = state.steer, steer_effect(state)
    if not (choice and effect):
        return
    state.steering = None
    pnl, thinking, usual = effect.pnl, effect.thinking, effect.usual_thinking
    result = f", {words.made(pnl)}" if pnl else ""
    against = "" if usual is None else f", against my usual {words.dollars(usual)}"
    text = (
        f"In {words.span(effect.seconds)} of being {choice}, I closed"
        f" {words.count(effect.trades, 'trade')}{result} and spent {words.dollars(thinking)} on"
        f" thought{against}."
    )
    out.events.append(SteerEnded(text=text, choice=choice, pnl=pnl, thinking=thinking))
