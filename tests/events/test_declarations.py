"""Events name pages by string, since the mind knows no Django. These hold the names to routes."""

import pytest
from django.urls import get_resolver, reverse

from apps.events.schema import PAYLOAD_TYPES


def test_an_event_marks_only_pages_that_exist():
    marked = {page for kind in PAYLOAD_TYPES.values() for page in kind.marks_unread}

    assert marked
    assert marked <= get_resolver().namespace_dict.keys()


@pytest.mark.parametrize("kind", PAYLOAD_TYPES.values(), ids=PAYLOAD_TYPES)
def test_an_events_link_has_a_route_and_is_public_only_if_the_event_is(kind):
    fields = {name: (1,) if name.endswith("_ids") else 1 for name in kind.model_fields}

    if link := kind.model_construct(**fields).link(1):
        assert reverse(link.route, args=link.args)
        assert kind.public or not link.public
