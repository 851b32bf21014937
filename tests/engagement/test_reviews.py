"""The daily card and the weekly review, against the life that they tell of."""

import pytest
from django.urls import reverse

from apps.engagement.checkin import reviews
from apps.events.models import GolemEvent
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Day, Hour
from apps.golems.models import Record
from tests.fixtures.household import words_of


def test_a_card_agrees_with_the_ticks_of_its_day(household):
    golem = household.golem
    first, card = stored_records.one(golem.pk, Day, 1), reviews.card(golem, 2)
    span = {"at__gt": first.at, "at__lte": card.day.at}
    events = GolemEvent.objects.filter(golem_id=golem.pk, **span)
    ticks = [event.payload for event in events.filter(type="heartbeat.tick")]
    marks = "".join(tick.marks for tick in ticks)

    assert card.day.predictions == len(marks) - marks.count(".")
    assert card.day.accuracy == round(marks.count("1") / card.day.predictions, 4)
    assert card.day.thoughts == sum(tick.tier > 0 for tick in ticks)
    assert 0 < card.day.apt_thoughts <= card.day.thoughts
    assert len(card.came_true) == card.day.hypotheses_validated
    dawn, dusk = (stored_records.one(golem.pk, Hour, number) for number in (25, 49))
    assert card.clocks[0] == ("economic", dusk.economic, dusk.economic - dawn.economic)


def test_the_pages_show_every_figure(household):
    golem = household.golem
    day = stored_records.one(golem.pk, Day, 2)
    card = words_of(household.owner.get(reverse("days:day", args=[golem.pk, 2])))
    week = words_of(household.owner.get(reverse("days:week", args=[golem.pk, 1])))

    for figure in (
        f"Predictions{day.predictions:,}",
        f"Held{day.accuracy:.1%}",
        f"Best at{day.best_category.title()}",
        f"Worst at{day.worst_category.title()}",
        day.summary.partition(": ")[2],
    ):
        assert figure in card
    for figure in (
        "from its claim",
        "as a share of its dreams",
        "came in wild hours",
        "New, ",
        "its parent.",
    ):
        assert figure in week
    first_days = [stored_records.newest(each.pk, Day)[::-1] for each in (golem, household.parent)]
    own, parents = (reviews.DayRange(days[: len(first_days[1])]).accuracy for days in first_days)
    assert f"held is {100 * abs(own - parents):.1f} points" in week


def test_a_second_week_is_measured_against_the_first(household):
    golem, day = household.golem, stored_records.one(household.golem.pk, Day, 1)
    rule, burned = list(day.half_lives)[:2]
    Record.objects.filter(golem=golem, kind="day").delete()
    for number in range(1, 15):
        figures = (
            {"coverage": 0.80, "half_lives": {rule: 14, burned: 14}}
            if number <= 7
            else {"coverage": 0.84, "half_lives": {rule: 42}, "thoughts": 10, "apt_thoughts": 7}
        )
        data = day.model_copy(
            update={"id": number, "dreams": 4, "hypotheses_validated": 1} | figures
        )
        golem.records.create(
            kind="day", number=number, at=day.at, data=data.model_dump(mode="json")
        )
    review = reviews.review(golem, 2)

    assert review.convergence == pytest.approx((0.05, 0.01))
    assert review.convergence.trend == "closing in"
    assert (review.week.dream_yield, review.week.attention_precision) == (0.25, 0.7)
    assert [(each.before, each.after) for each in review.half_lives] == [(14, 42), (14, None)]
    assert review.lead_on_parent is None
    assert "did not live to this age" in household.owner.get(f"/golems/{golem.pk}/weeks/2/").text


def test_cards_from_before_the_review_was_kept_still_open(household):
    for row in household.golem.records.filter(kind="day"):
        kept = {
            key: row.data[key] for key, field in Day.model_fields.items() if field.is_required()
        }
        Record.objects.filter(pk=row.pk).update(data=kept)

    assert "No paid thought" in household.owner.get(f"/golems/{household.golem.pk}/weeks/1/").text


@pytest.mark.parametrize("path", ["days/0", "days/3", "weeks/0", "weeks/2", f"weeks/{2**70}"])
def test_a_day_that_was_not_lived_is_not_found(household, path):
    assert household.owner.get(f"/golems/{household.golem.pk}/{path}/").status_code == 404
