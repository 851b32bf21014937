"""Numbers and lists as they read in a sentence."""

from collections.abc import Sequence

from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR, MINUTE


def dollars(amount: int) -> str:
    """The size of `amount`; the sentence gives its sign."""
    size = abs(amount) / DOLLAR
    if 0.00005 <= size < 0.00095:
        return f"${size:.4f}"
    return f"${size:.3f}" if 0 < size < 0.0095 else f"${size:,.2f}"


def price(value: float) -> str:
    return f"${value:,.0f}" if value >= 1_000 else f"${value:,.2f}"


def percent(share: float) -> str:
    size = abs(share) * 100
    return f"{size:.0f}%" if size >= 10 else f"{size:.1f}%" if size >= 1 else f"{size:.2f}%"


def signed(share: float) -> str:
    return ("−" if share < 0 else "+") + percent(share)


def moved(share: float) -> str:
    if abs(share) < 5e-5:  # it would show as 0.00%
        return "held still"
    return f"{'fell' if share < 0 else 'rose'} {percent(share)}"


def made(amount: int) -> str:
    return f"{'lost' if amount < 0 else 'made'} {dollars(amount)}"


def count(number: int, noun: str, plural: str = "") -> str:
    return (
        f"one {noun}"
        if number == 1
        else f"{f'{number:,}' if number else 'no'} {plural or noun + 's'}"
    )


def span(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return count(round(seconds / DAY), "day")
    if seconds >= 90 * MINUTE or seconds == HOUR:
        return count(round(seconds / HOUR), "hour")
    return count(max(1, round(seconds / MINUTE)), "minute")


def listed(parts: Sequence[str]) -> str:
    return " and ".join(parts) if len(parts) < 3 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lower(text: str) -> str:
    """`text` as it reads in the middle of a sentence."""
    return text if text.startswith(("ETH", "I ")) else text[:1].lower() + text[1:]


def voiced(text: str, voice: str) -> str:
    """A model's words carry its name, so that no page can show them without it."""
    return f"{text} (Voiced by {voice}.)"
