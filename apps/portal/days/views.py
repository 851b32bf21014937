"""A life day by day and week by week: the daily cards and the weekly reviews."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.engagement.checkin import reviews, visits
from apps.engagement.checkin.reviews import WEEK_DAYS, DayRange
from apps.golems import stored_records
from apps.golems.mind.protocol.records import Day
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.portal.layout.access import owner_only
from apps.portal.layout.charts import Chart, Line, chart
from apps.portal.layout.golem_pages import golem_page
from apps.portal.layout.pagination import page_of

WEEKS_A_PAGE = 6


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    lived = stored_records.newest(golem.pk, Day)[::-1]
    weeks = [
        (first // WEEK_DAYS + 1, DayRange(lived[first : first + WEEK_DAYS]))
        for first in range(0, len(lived), WEEK_DAYS)
    ]
    return golem_page(
        request,
        golem,
        "days/index.html",
        card=reviews.latest_card(golem),
        page=page_of(request, weeks[::-1], WEEKS_A_PAGE),
        accuracy=chart(
            "Predictions that held, by day",
            [day.at for day in lived],
            [Line("Accuracy", "bone", [day.accuracy for day in lived])],
            lambda share: f"{share:.1%}",
        ),
        next_card_in=DAY - golem.vitals.age_seconds % DAY,
    )


@require_safe
@owner_only
def day(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    card = reviews.card(golem, number)
    if card is None:
        raise Http404
    return golem_page(
        request,
        golem,
        "days/day.html",
        card=card,
        week=(number - 1) // WEEK_DAYS + 1,
        has_next=stored_records.rows(golem.pk, Day).filter(number=number + 1).exists(),
    )


@require_safe
@owner_only
def week(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    review = reviews.review(golem, number)
    if review is None:
        raise Http404
    if review.is_whole:
        visits.note_review(golem, number)
    columns = [("This week", review.week), ("The week before", review.previous)]
    columns.append(("Its parent, at this age", review.parent))
    return golem_page(
        request,
        golem,
        "days/week.html",
        review=review,
        columns=[(title, span) for title, span in columns if span],
        coverage=_coverage(review.so_far),
    )


def _coverage(span: DayRange) -> Chart | None:
    known = [day for day in span.days if day.target_coverage]
    lines = [
        Line("Held", "bone", [day.coverage for day in known]),
        Line("Claimed", "dim", [day.target_coverage or 0 for day in known]),
    ]
    return chart("How often its ranges held", [day.at for day in known], lines, "{:.1%}".format)
