"""A language model as a Golem's voice: any OpenAI-compatible server, at `BARDO_LLM_URL`.

`chat` lets it answer an owner, and `questions` takes it what a mind asks. Both call it through
`client`, which pays through `spending`, and both show only what passes `vetting`.
"""

from django.conf import settings

from apps.voice.models import LONGEST_VOICE_NAME


class ModelError(Exception):
    """The model gave nothing usable. The message completes "The model ...", and owners see it."""


def name() -> str:
    """What pages call the model. Empty when there is none."""
    if not settings.LLM_URL:
        return ""
    # Some servers name a model by its file, and the folder is nobody's business.
    return settings.LLM_MODEL.rpartition("/")[2][:LONGEST_VOICE_NAME] or "a language model"
