from apps.events.schema import Payload


class Narrated(Payload):
    """A private event that the Golem put into its own words as it happened."""

    text: str

    def sentence(self) -> str:
        return self.text
