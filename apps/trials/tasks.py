from apps.common.sweeps import sweep
from apps.trials import running


@sweep(every=0.5)
def sweep_trials() -> None:
    running.advance()
