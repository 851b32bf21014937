from apps.golems import outcomes
from apps.golems.mind import Config
from apps.golems.mind.protocol.letters import Reconfigure
from apps.golems.models import Golem, Mind


def latest_config(golem: Golem) -> Config:
    """Settings that are saved but not yet read count, or a second save would undo the first."""
    unread = golem.inbox.filter(kind="reconfigure", read_at=None).order_by("pk").last()
    if unread and golem.is_alive:
        return Reconfigure.model_validate(unread.data).config
    return outcomes.state_of(Mind.objects.get(golem=golem)).config
