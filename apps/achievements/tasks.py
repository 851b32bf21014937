from apps.achievements import log_reader, reputation
from apps.common.sweeps import sweep
from apps.golems import sweep_shares
from apps.market import clock


@sweep(every=2)
def sweep_achievements() -> None:
    share = sweep_shares.share()
    log_reader.sweep(among={*share, *sweep_shares.lately_eventful()})
    reputation.review(clock.now(), among=share)
