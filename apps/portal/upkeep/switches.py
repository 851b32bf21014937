"""What the operator can turn on and off."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from apps.accounts import signups
from apps.chain import guards, purse_switch
from apps.market import clock


class Position(NamedTuple):
    """One position of a switch."""

    state: str
    button: str  # that turns it this way
    log_message: str
    turn: Callable[[], object]


class Switch(NamedTuple):
    about: str
    is_on: Callable[[], bool]
    on: Position
    off: Position


SWITCHES = {
    "world": Switch(
        "While it is paused no heart beats and no rent is due, even after a restart.",
        lambda: not clock.read().is_paused,
        Position("The world is turning", "Resume the world", "Resumed the world.", clock.resume),
        Position("The world is paused", "Pause the world", "Paused the world.", clock.pause),
    ),
    "signing": Switch(
        "While it is stopped, mints, bids, swaps, payouts and withdrawals all wait. What the node"
        " already has may still be mined.",
        lambda: guards.signing_stopped_at() is None,
        Position("Keys may sign", "Resume signing", "Resumed signing.", guards.resume_signing),
        Position("Signing is stopped", "Stop all signing", "Stopped signing.", guards.stop_signing),
    ),
    "sign-ups": Switch(
        "By password and by wallet alike. You can still add an account in the admin.",
        signups.are_open,
        Position(
            "Sign-ups are open", "Open them", "Opened sign-ups.", partial(signups.set_open, True)
        ),
        Position(
            "Sign-ups are closed",
            "Close them",
            "Closed sign-ups.",
            partial(signups.set_open, False),
        ),
    ),
    "purses": Switch(
        "Owners may then hatch Golems that hold USDC on the chain. Beyond the dev chain, that is"
        " real money in your keeping.",
        purse_switch.is_on,
        Position(
            "On-chain purses are allowed", "Allow them", "Allowed purses.", purse_switch.enable
        ),
        Position(
            "On-chain purses are off", "Turn them off", "Ended new purses.", purse_switch.disable
        ),
    ),
}
