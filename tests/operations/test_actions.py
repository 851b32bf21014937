"""What an operator can do, from the admin and from their own page. `people.stranger` is one."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.test import Client
from django.urls import reverse

from apps.accounts.models import User
from apps.chain import guards, purse_switch
from apps.chain.models import Chain
from apps.chain.wallets import create_wallet
from apps.golems import quarantine
from apps.golems.models import Golem, Intent
from apps.market import clock
from apps.nfts import minting
from apps.nfts.models import Token
from apps.world.models import House
from tests.fixtures.golems import hatch, live_for, person
from tests.portal.conftest import client_of

PASSWORD = "a long enough phrase"


def act(client, action, *rows):
    url = reverse(f"admin:{rows[0]._meta.app_label}_{rows[0]._meta.model_name}_changelist")
    return client.post(url, {"action": action, "_selected_action": [row.pk for row in rows]})


def signs_in(name, password=PASSWORD):
    response = Client().post(reverse("account_login"), {"login": name, "password": password})
    return response.get("Location") == reverse("my_golems:index")


def logged():
    return [f"{e.object_repr}: {e.get_change_message()}" for e in LogEntry.objects.order_by("pk")]


def test_a_suspended_account_is_shut_out_until_it_is_let_back(people):
    owner, operator = User.objects.order_by("pk")
    act(people.stranger, "suspend", owner, operator)
    assert not signs_in("owner")
    assert people.owner.get(reverse("hatch:index")).url.startswith(reverse("account_login"))

    act(people.stranger, "reinstate", owner)
    assert signs_in("owner")
    assert logged() == [f"User {owner.pk}: Suspended.", f"User {owner.pk}: Suspension lifted."]


def test_lifting_a_suspension_revives_none_of_its_sessions(people):
    owner = people.golem.owner
    idle = client_of(owner)
    act(people.stranger, "suspend", owner)
    act(people.stranger, "reinstate", owner)

    for client in (people.owner, idle):
        assert client.get(reverse("hatch:index")).url.startswith(reverse("account_login"))
    assert people.stranger.get(reverse("hatch:index")).status_code == 200


def test_a_name_is_hidden_and_a_password_set_without_mail(people, mailoutbox):
    owner, new = people.golem.owner, "quite another phrase"
    act(people.stranger, "hide_name", owner)
    act(people.stranger, "hide_name", people.golem)
    form = {"password1": new, "password2": new, "usable_password": "true"}
    people.stranger.post(reverse("admin:auth_user_password_change", args=[owner.pk]), form)

    assert signs_in(f"person-{owner.pk}", new)
    assert Golem.objects.get().name == f"Golem {people.golem.pk}"
    assert (len(logged()), mailoutbox) == (3, [])


def test_staff_who_look_after_accounts_cannot_raise_themselves(people):
    owner, operator = User.objects.order_by("pk")
    helper = person("helper", is_staff=True)
    helper.user_permissions.set(
        Permission.objects.filter(codename__in=["change_user", "view_golem"])
    )
    client = client_of(helper)
    form = {"username": "renamed", "is_superuser": "on", "is_staff": "on"}

    client.post(reverse("admin:accounts_user_change", args=[owner.pk]), form)
    act(client, "suspend", operator)
    act(client, "hide_name", people.golem)

    assert User.objects.filter(username="renamed", is_staff=False, is_superuser=False).exists()
    assert (
        client.get(reverse("admin:auth_user_password_change", args=[operator.pk])).status_code
        == 403
    )
    assert (signs_in("stranger"), Golem.objects.get().name) == (True, "Ember")


@pytest.mark.parametrize(
    ("name", "is_on"),
    [
        ("world", lambda: not clock.read().is_paused),
        ("signing", lambda: not guards.signing_stopped_at()),
        ("sign-ups", lambda: "password1" in Client().get(reverse("account_signup")).text),
        ("purses", purse_switch.is_on),
    ],
)
def test_each_switch_turns_both_ways_and_is_logged(people, name, is_on):
    Chain.objects.create(id=1, chain_id=31337, is_dev=True, operator=create_wallet(), first_block=0)
    for turn in ("on", "off", "sideways"):
        people.stranger.post(reverse("upkeep:switch", args=[name]), {"turn": turn})
        assert is_on() == (turn == "on")

    assert len(logged()) == 2
    assert (
        LogEntry.objects.latest("pk").change_message
        in people.stranger.get(reverse("upkeep:index")).text
    )


def test_closed_sign_ups_make_no_account(people):
    people.stranger.post(reverse("upkeep:switch", args=["sign-ups"]), {"turn": "off"})
    form = {"username": "late", "password1": PASSWORD, "password2": PASSWORD}

    assert "Sign-ups are closed" in people.visitor.post(reverse("account_signup"), form).text
    assert not User.objects.filter(username="late").exists()


def test_the_admin_pauses_the_world_and_stops_signing(people):
    chain = Chain.objects.create(
        id=1, chain_id=31337, is_dev=True, operator=create_wallet(), first_block=0
    )
    for on_clock, on_chain in (("pause", "stop_signing"), ("resume", "resume_signing")):
        act(people.stranger, on_clock, clock.read())
        act(people.stranger, on_chain, chain)
        assert clock.read().is_paused == bool(guards.signing_stopped_at()) == (on_clock == "pause")

    assert len(logged()) == 4


@pytest.mark.parametrize("from_the_admin", [True, False])
def test_a_broken_golem_and_a_failed_mint_are_reported_and_mended(people, from_the_admin):
    operator, golem = people.stranger, people.golem
    quarantine.set_aside(golem.pk, "KeyError: <b>")
    minting.capture(Intent.objects.get())
    Token.objects.update(state="failed", trouble="the node refused it")
    page = operator.get(reverse("upkeep:index")).text
    assert ("KeyError: &lt;b&gt;" in page, "The node refused it" in page) == (True, True)
    assert "1 Golem is set aside" in operator.get(reverse("operator:index")).text

    token = Token.objects.get()
    for _ in range(2):
        if from_the_admin:
            act(operator, "bring_back", golem)
            act(operator, "try_again", token)
        else:
            operator.post(reverse("upkeep:bring-back", args=[golem.pk]))
            operator.post(reverse("upkeep:retry-mint", args=[token.pk]))

    assert (quarantine.those_set_aside().count(), Token.objects.get().state) == (0, "captured")
    assert logged() == [
        f"Golem {golem.pk}: Brought back.",
        f"Token {token.pk}: Mint started again.",
    ]


def test_residents_are_counted_and_retired_and_an_owners_golem_is_not(people):
    resident = hatch("Resident")
    assert (
        people.stranger.post(reverse("upkeep:keep-residents"), {"residents": 51}).status_code == 400
    )
    people.stranger.post(reverse("upkeep:keep-residents"), {"residents": 7})
    act(people.stranger, "retire_residents", resident, people.golem)
    live_for(1)

    assert (House.objects.get().residents, list(Golem.objects.living())) == (7, [people.golem])
    assert logged() == ["The portal: Set the Residents to 7.", f"Golem {resident.pk}: Retired."]


def test_the_desk_is_logged_too(people):
    people.stranger.post(reverse("operator:set-speed"), {"speed": "600"})
    people.stranger.post(reverse("operator:skip"), {"goal": "dream"})
    people.stranger.post(reverse("operator:stop-skipping"))

    deeds = ["Set the speed to 600.", "Skipped to the next dream.", "Stopped skipping."]
    assert logged() == [f"The portal: {deed}" for deed in deeds]
