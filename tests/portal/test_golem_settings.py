from django.urls import reverse

from apps.golems import outcomes
from apps.golems.mind import Config
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.models import Mind
from tests.fixtures.golems import live_for
from tests.portal.helpers import act


def config_in_force(people):
    live_for(1)
    return outcomes.state_of(Mind.objects.get(golem=people.golem)).config


def form_values(people):
    form = people.owner.get(reverse("golem_settings:index", args=[people.golem.pk])).context["form"]
    return {field.name: field.value() for field in form if field.value() not in (None, False)} | {
        field.name: 0 for field in form if field.value() == 0 and field.value() is not False
    }


def test_the_settings_form_changes_only_what_was_changed(people):
    act(people, "golem_settings:index", **form_values(people) | {"safety.max_position_bps": 900})
    act(people, "golem_settings:index", **form_values(people) | {"strategy.risk": "cautious"})

    assert config_in_force(people) == Config(
        safety={"max_position_bps": 900}, strategy={"risk": "cautious"}
    )


def test_a_setting_out_of_range_is_named_in_the_form_and_the_file(people):
    by_form = act(
        people, "golem_settings:index", **form_values(people) | {"oracle.target_coverage": 2}
    )
    by_file = act(people, "golem_settings:index", toml="# mine\n[oracle]\ntarget_coverage = 2")

    assert "How sure its ranges are: Ensure this value is less" in by_form.text
    assert "oracle.target_coverage is 2, but must be from" in by_file.text
    assert "# mine" in by_file.text
    assert not people.golem.inbox.exists()


def test_the_file_goes_in_and_comes_out(people):
    act(people, "golem_settings:index", toml="[dreams]\nmax_staged_revisions = 3")
    download = people.owner.get(reverse("golem_settings:file", args=[people.golem.pk]))

    assert parse_config(download.text) == config_in_force(people)
    assert parse_config(download.text).dreams.max_staged_revisions == 3
