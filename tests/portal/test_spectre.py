from xml.etree import ElementTree

import pytest
from django.urls import reverse

from apps.events.models import GolemEvent
from apps.golems import looks
from tests.portal.helpers import change, text_of


def test_a_secret_adornment_is_given_once_and_named_to_its_owner_alone(people):
    change(people.golem, rarity="common")
    birth = GolemEvent.objects.get(type="lifecycle.booted")
    marks = {looks.adorn(birth, key="owl", reason="Night Owl", secret=True) for _ in range(2)}

    assert len(marks) == 1
    assert "Night Owl" in text_of(people.owner, "spectre:index", people.golem.pk)
    assert "Night Owl" not in text_of(people.visitor, "spectre:index", people.golem.pk)
    assert "???" in text_of(people.visitor, "spectre:index", people.golem.pk)


@pytest.mark.parametrize("state", ["awake", "dreaming", "spent", "dead"])
def test_a_still_is_well_formed_and_a_strange_look_is_not_found(people, state):
    url = reverse("spectre:still", args=[people.golem.pk, "joy", "stable", state])
    still = ElementTree.fromstring(people.visitor.get(url, {"look": "ancient-5-0-9999"}).content)

    assert len(still.findall(".//{*}circle")) > 40
    assert people.visitor.get(url, {"look": "ancient-6-0-1"}).status_code == 404
