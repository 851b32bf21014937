from apps.common.sweeps import HEARTBEAT_QUEUE, sweep
from apps.world import world_step


@sweep(every=0.25, queue=HEARTBEAT_QUEUE, shared=True)
def advance_world() -> None:
    world_step.turn()


@sweep(every=5)
def tend_live_world() -> None:
    world_step.tend_live()
