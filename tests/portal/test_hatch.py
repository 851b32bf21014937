import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from apps.golems import expectations
from apps.golems.mind import Config
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.models import BirthRecord, Golem
from apps.market.models import RateReading
from apps.portal.templatetags.figures import usd


@pytest.mark.parametrize(
    ("typed", "dollars"), [("60", 60), (" $1,000 ", 1000), ("75,50", 75.5), ("1 250.00", 1250)]
)
def test_funding_is_read_as_people_type_it(people, typed, dollars):
    people.owner.post("/hatch/", {"name": "Wick", "funding": typed, "risk": "cautious"})
    birth = BirthRecord.objects.get(golem__name="Wick").birth

    assert (birth.funding, birth.config.strategy.risk) == (dollars * DOLLAR, "cautious")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": "  "}, "required"),
        ({"name": "a" * 41}, "at most 40"),
        ({"funding": "24"}, "greater than or equal to 25"),
        ({"funding": "nan"}, "Enter a number"),
        ({"funding": "1e400"}, "less than or equal"),
        ({"strategy": "luck"}, "valid choice"),
        (
            {"settings_file": b"[safety]\nmax_postion_bps = 1"},
            "Did you mean safety.max_position_bps",
        ),
        ({"settings_file": b"x" * 300_000}, "too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_hatching_names_its_cause(people, fields, message):
    if "settings_file" in fields:
        fields = {"settings_file": SimpleUploadedFile("golem.toml", fields["settings_file"])}
    response = people.owner.post("/hatch/", {"name": "Wick", "funding": "50"} | fields)

    assert message in response.text
    assert Golem.objects.count() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_settings_file_overrides_only_what_it_sets(people, encoding):
    text = '# Réglages\r\n[strategy]\r\nname = "trend"\r\n'
    upload = SimpleUploadedFile("golem.toml", text.encode(encoding))
    fields = {"name": "Wick", "funding": "80", "risk": "aggressive", "settings_file": upload}
    people.owner.post("/hatch/", fields)

    assert BirthRecord.objects.get(golem__name="Wick").birth.config == Config(
        funding=80, strategy={"name": "trend", "risk": "aggressive"}
    )


def test_it_gives_the_measured_lives_and_the_purse_that_would_pay_its_rent(people):
    def page(rate):
        RateReading.objects.update(rate=rate)
        return people.owner.get("/hatch/").text

    over = "its own rent. That is over the $10,000"
    for case in expectations.measured().by_purse:
        assert f"{usd(case.pnl.least)} to {usd(case.pnl.most)}" in page(0.04)
    assert "a purse of $10,950, all lent" in page(0.04)
    assert (over in page(0.04), over in page(0.05)) == (True, False)
    assert "Lending pays nothing now" in page(0)
    RateReading.objects.all().delete()
    assert "Lending is closed" in page(0)
