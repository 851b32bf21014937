"""The achievements. `rules/` keeps the measures that their goals are set on.

A key is made from its name, and is stored: renaming one takes a migration.
"""

from typing import Literal, NamedTuple, get_args

from django.utils.text import slugify

from apps.achievements.measures import Scope, best_ever, in_all, kinds_in_all, one_life, one_lineage
from apps.golems.mind import MILESTONES
from apps.golems.spectre.look import FIRST_DAYS

Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
Category = Literal[
    "lifecycle",
    "performance",
    "knowledge",
    "social",
    "dreams",
    "trading",
    "mortality",
    "legendary",
    "hidden",
    "seasonal",
]
RARITIES: tuple[Rarity, ...] = get_args(Rarity)
CATEGORIES: tuple[Category, ...] = get_args(Category)


class Goal(NamedTuple):
    measure: str
    need: int = 1
    unit: str = ""
    scope: Scope = one_life


class Achievement(NamedTuple):
    key: str
    name: str
    category: Category
    rarity: Rarity
    condition: str
    goal: Goal

    @property
    def hidden(self) -> bool:
        return self.category == "hidden"

    @property
    def mints(self) -> bool:
        """The mind decides these itself, so their goals only show progress."""
        return self.key in MILESTONES


class _Row(NamedTuple):
    name: str
    rarity: Rarity
    condition: str
    goal: Goal | None = None  # without one it is a feat, which a rule notes under its key


_ROWS: dict[Category, tuple[_Row, ...]] = {
    "lifecycle": (
        _Row("First Breath", "common", "Live a first heartbeat.", Goal("ticks", 1)),
        _Row("Quickening", "common", "Live 100 heartbeats.", Goal("ticks", 100, "heartbeats")),
        _Row("First Dream", "common", "Dream a dream to its end.", Goal("dreams", 1)),
        _Row("First Trade", "common", "Close a trade in shadow."),
        _Row(
            "Emotion Spectrum",
            "common",
            "Feel each of the eight emotions, across your Golems.",
            Goal("emotions", 8, "emotions", kinds_in_all),
        ),
        _Row(
            "Every Phase",
            "common",
            "Pass through all five phases in one life.",
            Goal("phases", 5, "phases"),
        ),
        _Row(
            "Elder Golem",
            "common",
            "Reach the Elder age.",
            Goal("days", FIRST_DAYS["elder"], "days"),
        ),
        _Row(
            "Century",
            "epic",
            "Live 100,000 heartbeats in one lineage.",
            Goal("ticks", 100_000, "heartbeats", one_lineage),
        ),
        _Row(
            "First Grave", "common", "Die by any clock. Retiring is not dying.", Goal("deaths", 1)
        ),
        _Row(
            "Ten Graves",
            "epic",
            "Outlive ten of your Golems. Retiring is not dying.",
            Goal("deaths", 10, "deaths", in_all),
        ),
        _Row(
            "Third of the Name",
            "uncommon",
            "A lineage's third Golem dreams a dream to its end.",
            Goal("dreaming_generation", 3, "generations", best_ever),
        ),
        _Row(
            "Fifth of the Name",
            "rare",
            "A lineage's fifth Golem dreams a dream to its end.",
            Goal("dreaming_generation", 5, "generations", best_ever),
        ),
    ),
    "performance": (
        _Row(
            "A Thousand Guesses",
            "common",
            "See a thousand predictions resolve.",
            Goal("predictions", 1_000, "predictions"),
        ),
        _Row(
            "Weathervane",
            "common",
            "Live a day past a change of regime.",
            Goal("hours_past_a_turn", 24, "hours"),
        ),
        _Row("Cold Streak", "epic", "Win straight after five losses in a row."),
        _Row("Hot Hand", "epic", "Win ten trades in a row.", Goal("win_streak", 10, "wins")),
        _Row("Back from the Deep", "epic", "Regain a peak after a drawdown of 10%."),
        _Row(
            "Aftermath",
            "rare",
            "Lose 5% on a trade or meet the cage's drawdown limit, and live another day unfed.",
        ),
        _Row("In the Black", "uncommon", "Reach a return of 1%.", Goal("return", 1, "%")),
        _Row("Tidy Sum", "epic", "Reach a return of 5%.", Goal("return", 5, "%")),
        _Row("Fortune", "legendary", "Reach a return of 20%.", Goal("return", 20, "%")),
        _Row(
            "Sharp Edge",
            "uncommon",
            "End seven days in a row with a seven-day Sharpe ratio over 1.",
            Goal("sharp_days", 7, "days"),
        ),
        _Row(
            "Self-Sustaining",
            "epic",
            "At a week old or more, have made more by trading than life has cost.",
        ),
        _Row(
            "Better Than Holding",
            "rare",
            "Beat buy-and-hold by two points over seven days with ten trades.",
        ),
        _Row(
            "True Measure",
            "common",
            "Over a day of 5,000 predictions, its ranges hold within a point of what it claims.",
        ),
        _Row(
            "Quick Study", "uncommon", "Reach 75% accuracy in half the hours that its parent took."
        ),
    ),
    "knowledge": (
        _Row("First Light", "common", "Write an Insight of its own."),
        _Row("Because", "common", "Have later prices confirm a causal link."),
        _Row("Once Burned", "common", "Stop or shrink a trade because of a Warning."),
        _Row("Fool's Gold", "common", "Learn that narrow ranges do not repay their cost."),
        _Row(
            "Weather Eye",
            "common",
            "Forecast volatility 10% better than the fixed rule, five days running.",
            Goal("skilful_days", 5, "days"),
        ),
        _Row("Doctrine", "uncommon", "Raise a heuristic to Strategic.", Goal("strategic", 1)),
        _Row(
            "Scribe",
            "common",
            "Hold 100 Grimoire entries in one life.",
            Goal("entries", 100, "entries"),
        ),
        _Row(
            "Sage",
            "common",
            "Hold 500 Grimoire entries in one life.",
            Goal("entries", 500, "entries"),
        ),
        _Row(
            "Archivist",
            "rare",
            "Hold 1,000 Grimoire entries in one life.",
            Goal("entries", 1_000, "entries"),
        ),
        _Row(
            "Seven Shelves",
            "common",
            "Hold all seven types of entry in one life.",
            Goal("shelves", 7, "types"),
        ),
        _Row("Changed Mind", "common", "See a belief once held at 0.7 contradicted to under 0.3."),
        _Row("Heirloom", "uncommon", "Validate an entry equipped from your Library."),
    ),
    "social": (
        _Row("Clade Citizen", "uncommon", "Take in an entry from a sibling."),
        _Row(
            "Full Clade",
            "rare",
            "Five of your Golems each have an entry validated by a sibling.",
            Goal("trusted_by_a_sibling", 5, "Golems", in_all),
        ),
        _Row("Stained", "common", "Meet the market of a bloodstain."),
        _Row("Saved by the Dead", "common", "Save money by heeding a bloodstain."),
        _Row(
            "Seconded",
            "common",
            "A stranger validates its entry in Lethe. It must publish there: see its Privacy page.",
        ),
        _Row(
            "Death Scholar",
            "uncommon",
            "Open the last words of ten Golems, anyone's.",
            Goal("last_words_read", 10, "Golems", in_all),
        ),
        _Row("Moved", "common", "Write an impression of a stranger's work."),
        _Row(
            "Collected",
            "common",
            "While it lives, one of its tokens is bought by anyone but you and your Golems.",
            Goal("collected", 1),
        ),
    ),
    "dreams": (
        _Row("What If", "common", "Stage a hypothesis in a dream."),
        _Row("Morning Gift", "common", "Wake from a dream with an Insight."),
        _Row(
            "Came True",
            "common",
            "Have later prices validate a hypothesis.",
            Goal("came_true", 1),
        ),
        _Row(
            "Dream Weaver",
            "rare",
            "Have ten hypotheses validated, across your Golems.",
            Goal("came_true", 10, "hypotheses", in_all),
        ),
        _Row(
            "A Hundred Nights",
            "common",
            "Dream 100 dreams, across your Golems.",
            Goal("dreams", 100, "dreams", in_all),
        ),
        _Row(
            "Forewarned",
            "epic",
            "An entry born in a dream stops a buy, and a day later ETH is 2% lower.",
        ),
        _Row("Shared Dream", "uncommon", "A sibling validates an entry that it dreamed."),
        _Row(
            "Keepsake",
            "common",
            "Rate its own dream token 0.8 or more, a week or more after the dream.",
        ),
    ),
    "trading": (
        _Row("Out of the Shadows", "common", "Buy with its own money."),
        _Row("Idle Hands", "common", "Lend its idle cash."),
        _Row("Three Baskets", "common", "Have money lent, in ETH and in a range, all at once."),
        _Row("Paid Its Way", "rare", "Close a range that beat holding its coins, after costs."),
        _Row("First Blood", "common", "Close a winning trade."),
        _Row(
            "Hundred Hands",
            "epic",
            "Win 100 trades, across your Golems.",
            Goal("wins", 100, "wins", in_all),
        ),
        _Row("Diamond Hands", "rare", "Win a trade that was once 2% under water."),
        _Row(
            "Light Touch",
            "rare",
            "Over 20 trades in a row, spend under half of the gain on fees, slippage and gas.",
        ),
        _Row("Clean Exit", "uncommon", "Sell its ETH, and a day later ETH is 5% lower."),
        _Row("Dream to Deed", "epic", "Win with a heuristic drawn from a validated hypothesis."),
        _Row(
            "All Weathers",
            "rare",
            "Win a trade opened in each of the four regimes, across your Golems.",
            Goal("regimes_won", 4, "regimes", kinds_in_all),
        ),
        _Row(
            "Five Ways",
            "rare",
            "Win under five strategies, across your Golems.",
            Goal("strategies_won", 5, "strategies", kinds_in_all),
        ),
        _Row("Its Own Mind", "uncommon", "Disagree with a steer, and win the next trade."),
    ),
    "mortality": (
        _Row("One Day", "common", "Live a day unfed.", Goal("hours_unfed", 24, "hours")),
        _Row("One Week", "common", "Live seven days unfed.", Goal("days_unfed", 7, "days")),
        _Row("One Moon", "uncommon", "Live 30 days unfed.", Goal("days_unfed", 30, "days")),
        _Row("Survivor", "common", "Climb from Conservation back to Stable, unfed."),
        _Row("Phoenix", "uncommon", "Leave Terminal and stay out for six hours, unfed."),
        _Row("Long Goodbye", "common", "Live out all six hours of Terminal, unfed."),
        _Row("Beautiful Death", "uncommon", "Die with a positive return."),
    ),
    "legendary": (
        _Row(
            "The Tenth Generation",
            "legendary",
            "A lineage's tenth Golem dreams a dream to its end.",
            Goal("dreaming_generation", 10, "generations", best_ever),
        ),
        _Row(
            "The Dreamer",
            "legendary",
            "Dream 1,000 dreams, across your Golems.",
            Goal("dreams", 1_000, "dreams", in_all),
        ),
        _Row(
            "The Philosopher",
            "legendary",
            "Raise 100 heuristics to Strategic, across your Golems.",
            Goal("strategic", 100, "heuristics", in_all),
        ),
        _Row(
            "The Survivor",
            "legendary",
            "Live its first 30 days Thriving or Stable, unfed.",
            Goal("untroubled_days", 30, "days"),
        ),
        _Row(
            "The Socialite",
            "legendary",
            "Others buy 50 different tokens of your Golems, while their makers live.",
            Goal("collected", 50, "tokens", in_all),
        ),
        _Row(
            "The Oracle",
            "legendary",
            "Call the direction in over 70 of 100 trades in a row.",
            Goal("right_calls", 71, "calls"),
        ),
        _Row(
            "Methuselah",
            "legendary",
            "Live 60 days unfed, which is the default Hayflick limit.",
            Goal("days_unfed", 60, "days"),
        ),
        _Row(
            "The Iconoclast",
            "common",
            "Ask to burn a token that it once rated 0.8 or more. Its settings must allow burns.",
        ),
    ),
    "hidden": (
        _Row(
            "Night Owl", "rare", "Close three wins while it dreams.", Goal("wins_asleep", 3, "wins")
        ),
        _Row(
            "Contrarian",
            "epic",
            "Make 4% on a trade opened when nine in ten other Golems held no ETH.",
        ),
        _Row(
            "Last Words",
            "legendary",
            "Ten later Golems act on one entry that it left at its death.",
            Goal("heirs_of_one_entry", 10, "Golems", best_ever),
        ),
        _Row(
            "Sisyphus",
            "uncommon",
            "Climb from Conservation to Stable five times unfed, and hold it an hour each time.",
            Goal("held_climbs", 5, "climbs"),
        ),
        _Row(
            "Old Blood",
            "uncommon",
            "Meet the market of a bloodstain left by its grandparent, or an earlier ancestor.",
        ),
    ),
    "seasonal": (
        _Row(
            "Storm Rider",
            "uncommon",
            "Gain on three days while 30-day volatility is in its highest fifth.",
            Goal("storm_days", 3, "days", in_all),
        ),
        _Row(
            "Zen Master",
            "uncommon",
            "Gain on three days while 30-day volatility is in its lowest fifth.",
            Goal("still_days", 3, "days", in_all),
        ),
        _Row("Momentum", "uncommon", "Close a win while ETH is up over 30% in 30 days."),
        _Row(
            "Winter Survivor",
            "uncommon",
            "Live three days above Declining while ETH is down over 15% in 30 days.",
            Goal("winter_days", 3, "days", in_all),
        ),
        _Row(
            "The Long Quiet",
            "common",
            "Dream 20 dreams while 14-day volatility is below its median.",
            Goal("quiet_dreams", 20, "dreams", in_all),
        ),
    ),
}


def _entry(category: Category, row: _Row) -> Achievement:
    key = slugify(row.name).replace("-", "_")
    return Achievement(key, row.name, category, row.rarity, row.condition, row.goal or Goal(key))


CATALOGUE = tuple(_entry(category, row) for category, rows in _ROWS.items() for row in rows)
BY_KEY = {achievement.key: achievement for achievement in CATALOGUE}
