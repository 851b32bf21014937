from apps.events.schema import Link, Payload


class Narrated(Payload):
    """A private event that the Golem put into its own words as it happened."""

    text: str

    def sentence(self) -> str:
        return self.text


def record_link(route: str, golem_id: int, number: int | None) -> Link | None:
    """The page of one of a Golem's records. A number of 0 or None names no record."""
    return Link(route, (golem_id, number)) if number else None
