import pytest
from django.urls import reverse


@pytest.mark.parametrize(
    "back", ["//elsewhere.example/", "mortality:index", "/\\elsewhere.example"]
)
def test_the_decay_switch_leads_nowhere_else(people, back):
    url = reverse("mortality:switch-decay", args=[people.golem.pk])

    assert people.owner.post(url, {"next": back}).url == people.golem.get_absolute_url()
