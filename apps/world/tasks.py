from apps.common.sweeps import HEARTBEAT_QUEUE, sweep
from apps.world import world_step


@sweep(every=0.25, at_rest=2, queue=HEARTBEAT_QUEUE, shared=True)
def advance_world() -> None:
    world_step.advance()


@sweep(every=5)
def sweep_live_upkeep() -> None:
    world_step.run_live_upkeep()
