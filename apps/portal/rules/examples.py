"""Rules to start from. None is known to make money."""

from apps.golems.mind import SIGNALS
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.language.strategies import STRATEGY_BAR, STRATEGY_CONDITIONS

EXAMPLES = (
    Rule(name="Buy after heavy selling", bar="30m", buy="rsi(14) < 30", sell="rsi(14) > 60"),
    Rule(name="Buy a 2% dip, sell a day later", buy="change(1) < -2%", hold_hours=24),
    Rule(
        name="Follow a rising trend",
        buy="ema(12) crosses above ema(48)",
        sell="ema(12) crosses below ema(48)",
    ),
    Rule(name="Buy when unusually cheap", buy="close < bb_lower(20, 2)", sell="close > sma(20)"),
    Rule(
        name="Stake less in wild markets",
        bar="4h",
        buy="close > sma(50)",
        sell="close < sma(50)",
        size="30% / forecast",
        lend="rate > 2%",
    ),
    Rule(name="Earn pool fees at weekends", open_range="saturday", close_range="monday"),
)
BUILT_IN = tuple(
    Rule(name=name.title(), bar=STRATEGY_BAR, buy=condition, hold_hours=SIGNALS[name].hours)
    for name, condition in STRATEGY_CONDITIONS.items()
)
TRIGGERS = {name.title(): SIGNALS[name].trigger for name in STRATEGY_CONDITIONS}
