"""Taking up a model's answer. It may choose only among what it was offered, inside the cage."""

from apps.golems.mind.art import rating, wishes
from apps.golems.mind.learning import dreams
from apps.golems.mind.perception import model_questions
from apps.golems.mind.protocol import letters, words
from apps.golems.mind.protocol.events.life import Counselled
from apps.golems.mind.protocol.intents import AskSubject
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.mind.state import Asked, State
from apps.golems.mind.trading import exiting

_FRESH = HOUR  # after this, the market that it was asked about is gone
# Each scales a stake that is then cut to the position limit, as any other is.
_LEANS = {
    "wary": (0.5, " I will halve any stake for an hour."),
    "steady": (1.0, ""),
    "keen": (1.25, " I will stake a quarter more for an hour, within my limits."),
}


def read(state: State, out: Outcome, letter: letters.VoiceLetter) -> None:
    counsel = state.counsel
    if isinstance(letter, letters.Voiced):
        counsel.voice = letter.voice
        wishes.drop_all(state, out)  # they were another model's
        return
    if isinstance(letter, letters.Billed):
        state.purse.charge("speech", min(letter.amount, model_questions.means_for_speech(state)))
        return
    subject = next((name for name, held in counsel.open.items() if held.key == letter.key), None)
    if subject is None:
        return  # it never asked, or has had its answer
    asked = counsel.open.pop(subject)
    answer = letter if isinstance(letter, letters.Answer) else None
    if answer and answer.choice not in asked.choices:
        answer = None
    if subject == "wish":
        wishes.take(state, out, asked.number, answer)
    elif answer:
        _take_up(state, out, subject, asked, answer)


def _take_up(
    state: State, out: Outcome, subject: AskSubject, asked: Asked, answer: letters.Answer
) -> None:
    if subject == "dream":
        dreams.take_guess(state, out, asked, answer)
    elif subject == "rating":
        rating.take_opinion(state, out, asked.number, answer)
    elif state.age - asked.age <= _FRESH:
        _heed(state, out, subject == "thought", asked, answer)


def _heed(state: State, out: Outcome, deep: bool, asked: Asked, answer: letters.Answer) -> None:
    rule = state.desk.position
    if answer.choice in _LEANS:
        state.counsel.lean, deed = _LEANS[answer.choice]
        state.counsel.lean_until = state.age + HOUR
    elif rule and rule.holding and rule.holding.trade.id == asked.number:
        exiting.close(state, out, rule, f"I thought better of it, on the word of {answer.voice}")
        deed = " I sold."
    else:
        return  # the position that it would have sold is closed already
    out.events.append(
        Counselled(
            text=words.voiced(answer.text + deed, answer.voice),
            voice=answer.voice,
            tier=1 + deep,
            choice=answer.choice,
        )
    )
