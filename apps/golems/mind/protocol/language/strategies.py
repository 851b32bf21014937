"""When each built-in strategy buys, on 15-minute bars."""

from apps.golems.mind.protocol.terms import Signal

STRATEGY_BAR = "15m"
STRATEGY_CONDITIONS: dict[Signal, str] = {
    "momentum": "stretch(1) > 1 and stretch(4) > 0",
    "trend": "stretch(24) > 0.4 and stretch(4) > 0.4 and stretch(1) < 0.3",
    "reversion": "stretch(4) < -0.9 and stretch(1) > -0.3",
    "breakout": "close > previous(highest(close, 96))",
    "capitulation": "stretch(1) < -1.3 and crowding > 1.3",
    "squeeze": "swell(3) < 0.9 and stretch(1) > 0.4",
}
