import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from apps.common.errors import Refusal
from apps.golems.mind import Config
from apps.golems.mind.protocol.config_file import config_to_toml, parse_config


def leaves(model=Config, prefix=""):
    for name, field in model.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from leaves(type(field.default), f"{prefix}{name}.")
        else:
            yield prefix + name, field


NUMBERS = {key: field for key, field in leaves() if field.annotation in (int, float, float | None)}


def refusal(text):
    with pytest.raises(Refusal) as caught:
        parse_config(text)
    message = str(caught.value)
    assert "\n" not in message
    assert len(message) < 300
    return message


def test_an_empty_file_is_the_defaults():
    assert parse_config("") == Config()


def test_settings_survive_being_written_out():
    config = parse_config(
        'safety.max_daily_spend_usd = 2.5\noneirography.enable_features = ["death_mask"]'
    )
    assert config != Config()
    assert parse_config(config_to_toml(config)) == config


def test_a_byte_order_mark_and_windows_line_ends_change_nothing():
    assert parse_config('\ufeff[strategy]\r\nrisk = "cautious"\r\n').strategy.risk == "cautious"


def test_every_setting_is_described_and_documented(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "config.md").read_text()
    for key, field in leaves():
        assert field.description
        assert f"`{key.rpartition('.')[2]}`" in manual


@pytest.mark.parametrize("key", NUMBERS)
def test_a_number_is_accepted_at_its_bounds_and_named_beyond_them(key):
    least, most = NUMBERS[key].metadata[0].ge, NUMBERS[key].metadata[1].le
    for bound, beyond in ((least, least - 1), (most, most + 1)):
        parse_config(f"{key} = {bound}")
        assert (
            refusal(f"{key} = {beyond}")
            == f"{key} is {beyond}, but must be from {least} to {most}."
        )


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (
            "[safety]\nmax_postion_bps = 1",
            '"safety.max_postion_bps". Did you mean safety.max_position_bps?',
        ),
        ("allow_bids = true", "Did you mean oneirography.self_appraisal.allow_bids?"),
        ("[Heartbeat]", "Did you mean heartbeat?"),
        ('"a\\nb" = 1', "Unknown setting"),
        ('[strategy]\nname = "luck"', "'momentum'"),
        ('[mortality]\nimmortal = "yes"', "mortality.immortal"),
        ("funding = true", "funding is true"),
        ("funding = nan", "funding is NaN"),
        ("funding = 2024-01-01", "funding is"),
        ("funding = " + "9" * 5_000, "not valid TOML"),
        ("safety = 3", "[safety]"),
        ("funding = 30\nfunding = 40", "line 2"),
        ("funding = 1\ncolour = 2", "1 more"),
        ("a = " + "[" * 20_000, "nested too deeply"),
        ("a" + ".a" * 400 + " = 1", "nested too deeply"),
        ("#" * 70_000, "longer than"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_named(text, named):
    assert named in refusal(text)


@given(
    st.sampled_from([key for key, _ in leaves()]),
    st.text('0123456789.-e"[]{}=truefalsin ', max_size=12),
)
def test_any_value_is_taken_or_refused_in_a_line(key, value):
    try:
        config = parse_config(f"{key} = {value}")
    except Refusal:
        refusal(f"{key} = {value}")
    else:
        assert parse_config(config_to_toml(config)) == config


def test_a_wrong_value_is_quoted_as_it_was_typed():
    with pytest.raises(Refusal, match='"tendência"'):
        parse_config('[strategy]\nname = "tendência"')


def test_names_of_choices_may_be_in_any_letter_case():
    text = """
        strategy = {name = "momentum", risk = "cautious"}
        oneirography.enable_features = ["death_mask"]
    """
    shouted = re.sub(r'"\w+"', lambda name: name[0].upper(), text)

    assert parse_config(shouted) == parse_config(text)
