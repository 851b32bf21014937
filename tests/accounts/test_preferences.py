import pytest

from apps.accounts.models import User

SAVE = {"act": "save", "toasts": "high", "time_zone": ""}


def clock_of(client):
    """The world opens at 01:00 UTC on 9 June 2025."""
    return client.get("/promises/").text.partition("<time ")[2].partition("</time>")[0]


@pytest.mark.parametrize("typed", ["America/New_York", " america/new york ", "New York"])
def test_a_zone_is_read_as_people_type_it_and_outranks_the_browsers(people, typed):
    people.owner.cookies["zone"] = "Asia/Tokyo"
    assert clock_of(people.owner).endswith("9 Jun 2025 10:00 JST")

    people.owner.post("/settings/", SAVE | {"time_zone": typed})
    assert clock_of(people.owner).endswith("8 Jun 2025 21:00 EDT")
    assert clock_of(people.visitor).endswith("9 Jun 2025 01:00 UTC")


def test_a_zone_that_does_not_exist_is_named_or_ignored(people):
    page = people.owner.post("/settings/", SAVE | {"time_zone": "Atlantis"})
    people.visitor.cookies["zone"] = "../Atlantis"

    assert "No zone is named Atlantis" in page.text
    assert User.objects.get(username="owner").toasts == "normal"
    assert clock_of(people.visitor).endswith("UTC")


def test_switches_reach_the_page(people):
    assert 'data-toasts="normal" data-shortcuts hx' in people.owner.get("/settings/").text
    page = people.owner.post("/settings/", SAVE, follow=True)

    assert 'data-toasts="high" data-decay="off" hx' in page.text
    assert people.visitor.get("/settings/").url.startswith("/accounts/login/")
