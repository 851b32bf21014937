import os
from typing import Any

from celery import states
from celery.signals import task_postrun

from apps.operations import workers


@task_postrun.connect
def _show_a_sign_of_life(task: Any, state: str, **details: Any) -> None:
    if queue := (task.request.delivery_info or {}).get("routing_key"):
        workers.note_sweep(
            worker=f"{task.request.hostname}, process {os.getpid()}",
            queue=queue,
            task=task.name.rpartition(".")[2],
            has_failed=state == states.FAILURE,
        )
