import io

from django.urls import reverse
from PIL import Image

from apps.golems import looks


def test_anyone_sees_a_tier_and_only_its_owner_what_the_next_needs(people):
    looks.raise_reputation(people.golem.pk, 2)
    url = reverse("reputation:index", args=[people.golem.pk])

    assert "0 of 30" in people.owner.get(url).text
    for client in (people.stranger, people.visitor):
        assert "<h1>Novice</h1>" in client.get(url).text
        assert "Toward" not in client.get(url).text
    card = people.visitor.get(reverse("reputation:share-image", args=[people.golem.pk]))
    assert Image.open(io.BytesIO(card.content)).size == (1200, 630)
