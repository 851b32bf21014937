from apps.common.sweeps import sweep
from apps.twins import living


@sweep(every=10)
def sweep_new_twins() -> None:
    living.follow_births_and_deaths()


@sweep(every=1)
def sweep_twins() -> None:
    living.advance()
