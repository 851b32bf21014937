"""Reading which sums of money a question names, and in what terms it wants them."""

from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR
from apps.voice.understanding.wording import whole_words

INCOMES = {
    "pool": "(?:pool|lp|range|liquidity) fees?|fees? (?:you |have you |do you )?(?:earn\\w*"
    "|collect\\w*)"
    "|earn\\w* in fees|fees? from the pool|pool|lp|ranges?|liquidity|uniswap",
    "lending": "lend|lending|lent|interest|aave|loans?",
    "trades": "(?<!spend on )(?<!spent on )(?:trades|trading(?! (?:fees|costs?)))|directional",
}
COSTS = {
    "rent": "rent",
    "thinking": "thinking|thoughts",
    "dreaming": "dreaming|dreams",
    "art": "(?<=on )(?:art|paintings?|pictures)|(?:art|paintings?|pictures)(?= costs?)",
    "gas": "gas",
    "slippage": "slippage",
    "fees": "(?:trading |swap )?fees?|commissions?|(?:trading|transaction) costs?"
    "|(?:spend|spent) on (?:trading|trades)|costs? (?:you )?to trade",
}
STAYING_ALIVE = (
    "keep(?:ing)? (?:you|yourself)(?= (?:alive|going|running|fed|per|each|an?)\\b|$)"
    "|(?:stay|staying|be|being) alive|to (?:live|exist|survive)|(?:run|running) you"
)
# These name the whole of its living costs, whatever was spoken of before.
UPKEEP = f"{STAYING_ALIVE}|upkeep|burn rate|overheads?|cost of living|(?:living|running) costs?"
# These count only where nothing more particular of their side is named.
_ANY_INCOME = "pnl|profits?|make|makes|making|made|earn\\w*|income|lose|losing|lost|loss|bring in"
_ANY_COST = f"{UPKEEP}|costs?|costing|spend\\w*|spent|burn\\w*|expens\\w+|bills|outgoings"
PLACES = {
    "pool": "pool|lp|ranges?|liquidity",
    "lent": "lend|lending|lent|loan|aave",
    "cash": "cash|idle|liquid|usdc|dry powder",
    "eth": "eth|exposure|exposed|position",
}
LOSING = "losing|lost|lose|loss|losses|down|red|hole|bleeding"
MAKING = "making|made|make|profit\\w*|up|green|black|ahead|earning|earned|growing|winning|turned"
_UNITS = {
    "hour": ("hourly", HOUR),
    "day": ("daily", DAY),
    "week": ("weekly", 7 * DAY),
    "month": ("monthly", 30 * DAY),
    "year": ("yearly|annual\\w*", YEAR),
}


def flows_in(text: str) -> list[str]:
    """Keys of `INCOMES` and `COSTS`, or "result" and "living", in the order that they are named."""
    found = {}
    for name, signs in (INCOMES | COSTS).items():
        if match := whole_words(signs).search(text):
            found[name] = match.start()
            text = whole_words(signs).sub(lambda each: "_" * len(each[0]), text)
    for name, signs, side in (("result", _ANY_INCOME, INCOMES), ("living", _ANY_COST, COSTS)):
        if not found.keys() & side.keys() and (match := whole_words(signs).search(text)):
            found[name] = match.start()
    return sorted(found, key=found.__getitem__)


def rate_in(text: str) -> tuple[str, int] | None:
    """The "day" of "per day" or "daily", and its seconds."""
    for unit, (adverb, seconds) in _UNITS.items():
        if whole_words(f"(?:per|a|an|each|every) {unit}(?! ago)|{adverb}").search(text):
            return unit, seconds
    return ("day", DAY) if whole_words("average|typical\\w*").search(text) else None
