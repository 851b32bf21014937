from apps.common.sweeps import sweep
from apps.market import live_yields


@sweep(every=10, when=live_yields.named)
def sweep_yields() -> None:
    live_yields.poll_if_due()
