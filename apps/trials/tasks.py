from apps.common.sweeps import sweep
from apps.trials import running
from apps.trials.backtests import jobs
from apps.trials.twins import living


@sweep(every=0.5)
def sweep_trials() -> None:
    running.advance()


@sweep(every=0.5)
def sweep_backtests() -> None:
    jobs.advance()


@sweep(every=10)
def sweep_new_twins() -> None:
    living.follow_births_and_deaths()


@sweep(every=1)
def sweep_twins() -> None:
    living.advance()
