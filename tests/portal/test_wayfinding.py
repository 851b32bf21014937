"""The menus, and the Hearth's status and tips."""

import re
from typing import get_args

from django.urls import reverse

from apps.accounts.models import User
from apps.golems import decisions
from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Golem, Mind
from apps.portal.layout import menus
from tests.fixtures.golems import live_for, retire
from tests.portal.helpers import act, text_of

ROWS = {"main": 'id="main-menu"', "places": 'class="links places"', "pages": "place-pages"}


def row(page, name):
    """Each link's words."""
    nav = re.search(f"{ROWS[name]}.*?</nav>", page, re.DOTALL)[0]
    return [re.sub("<.*?>", "", link) for link in re.findall("<a .*?</a>", nav)]


def test_every_entry_is_in_one_of_five_places_and_no_key_is_taken_twice():
    entries = [entry for _, entry in menus.all_entries()]
    keys = [entry.key for entry in entries if entry.key]

    assert tuple(menus.MAIN_PLACES) == get_args(menus.MainPlace)
    assert tuple(menus.GOLEM_PLACES) == get_args(menus.GolemPlace)
    assert (len(menus.MAIN_PLACES), len(menus.GOLEM_PLACES)) == (5, 5)
    assert {entry.place for entry in entries} == {*menus.MAIN_PLACES, *menus.GOLEM_PLACES}
    assert sorted(keys) == sorted("htyvgbdxlsmwa")


def test_each_reader_gets_the_places_that_they_may_open(people):
    def hearth(client):
        return text_of(client, "hearth:index", people.golem.pk)

    assert row(hearth(people.owner), "places") == ["Home", "Mind", "Art", "Talk", "Care"]
    assert row(hearth(people.stranger), "places") == ["Home", "Art"]
    assert row(hearth(people.visitor), "main") == ["World", "Market", "Sign in", "Sign up"]
    assert "Operator" in row(text_of(people.stranger, "my_settings:index"), "pages")
    assert "/operator/" not in text_of(people.owner, "my_settings:index")
    assert "It is being born." in hearth(people.owner)
    assert "It is being born." not in hearth(people.stranger)

    retire(people.golem)
    assert row(hearth(people.visitor), "pages") == ["Now", "Memorial", "Family", "Log"]
    assert "Hatch an heir" in text_of(people.owner, "care:index", people.golem.pk)


def test_a_question_shows_in_both_menus_until_it_is_answered(people):
    golem, words = people.golem, {"question": "May I <b>?", "evidence": "", "expires_at": None}
    asked = Decision(id=1, at=0, action="resume_trading", **words)
    golem.records.create(kind=asked.kind, number=1, at=0, data=asked.model_dump())
    vitals = Golem.objects.get().vitals.model_dump(mode="json")
    vitals["counts"]["pending_decisions"] = 1
    Mind.objects.update(vitals=vitals)

    page = people.owner.get(golem.get_absolute_url()).text
    assert (row(page, "main")[0], row(page, "places")[-1]) == (
        "My Golems1 waiting",
        "Care1 waiting",
    )
    assert "It has a question for you: “May I &lt;b&gt;?”" in page
    assert "It has a question for you." in text_of(people.owner, "my_golems:index")

    decisions.answer(golem, 1, approve=False)
    page = people.owner.get(golem.get_absolute_url()).text
    assert 'class="badge"' not in page
    assert "It needs nothing from you now." in page


def test_one_next_step_follows_what_the_owner_has_done_until_they_want_no_more(people):
    def hearth():
        return people.owner.get(people.golem.get_absolute_url())

    def dismiss(tip, golem=people.golem.pk):
        return people.owner.post(reverse("hearth:dismiss-tip"), {"tip": tip, "golem": golem})

    assert hearth().context["tip"].step.key == "talk"
    assert "Every Golem dies, and few make money." in hearth().text
    act(people, "talk:index", say="/pause")
    assert hearth().context["tip"].step.key == "money"  # it has not dreamed yet
    assert "Every Golem dies" not in hearth().text

    text_of(people.owner, "dreams:index", people.golem.pk)  # too early to count
    live_for(9)
    assert hearth().context["tip"].step.key == "dream"
    text_of(people.owner, "dreams:index", people.golem.pk)
    assert hearth().context["tip"].step.key == "money"
    assert dismiss("money").url == people.golem.get_absolute_url()
    assert hearth().context["tip"].step.key != "money"

    dismiss("nonsense"), dismiss("all", golem="//elsewhere")
    assert User.objects.get(username="owner").dismissed_tips == ["money"]
    dismiss("all")
    assert 'id="tip"' not in hearth().text
