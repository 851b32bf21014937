from apps.common.sweeps import sweep
from apps.trials import running
from apps.trials.backtests import jobs


@sweep(every=0.5)
def sweep_trials() -> None:
    running.advance()


@sweep(every=0.5)
def sweep_backtests() -> None:
    jobs.advance()
