from django.conf import settings

from apps.common.sweeps import VOICE_QUEUE, sweep
from apps.voice.llm import questions


@sweep(every=0.5, queue=VOICE_QUEUE, when=lambda: settings.LLM_URL)
def sweep_questions() -> None:
    questions.sweep()


@sweep(every=60, when=lambda: not settings.LLM_URL)
def close_old_questions() -> None:
    """Those that were asked while the portal still had a model."""
    questions.sweep()
