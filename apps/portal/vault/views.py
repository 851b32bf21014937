"""Money: where a Golem has it, what it made and spent, and the reason for every move."""

import csv

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from apps.golems import ranges, statement, stored_records
from apps.golems.mind.protocol.portfolio import Choice
from apps.golems.mind.protocol.records import Entry, Trade
from apps.golems.models import Golem
from apps.market import venues
from apps.portal.grimoire.provenance import provenance
from apps.portal.layout.access import owner_only
from apps.portal.layout.golem_pages import golem_page, record_or_404
from apps.portal.layout.pagination import page_of
from apps.portal.vault import drawings
from apps.portal.vault.sheets import SHEETS

TRADES_SHOWN = 8
RANGES_SHOWN = 5
CHOICES_SHOWN = 3
MOST_CHARTED = 200
CHOICES_A_PAGE = 20


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    hours = drawings.Hours.of(golem)
    trades = stored_records.newest(golem.pk, Trade, MOST_CHARTED, shadow=False)
    staked = ranges.as_now(golem, ranges.rows(golem, shadow=False)[:MOST_CHARTED])
    holdings = stored_records.newest(golem.pk, Choice, MOST_CHARTED, act="rebalance")
    margin = hours.margin_of_skill()
    return golem_page(
        request,
        golem,
        "vault/index.html",
        allocation=drawings.allocation(hours),
        venues=venues.status() if golem.is_alive else None,
        market=drawings.market(golem, hours, trades, staked, holdings),
        holdings=holdings,
        trades=trades[:TRADES_SHOWN],
        ranges=staked[:RANGES_SHOWN],
        choices=stored_records.newest(golem.pk, Choice, CHOICES_SHOWN),
        returns=drawings.results(hours),
        margin_of_skill=margin,
        skill_may_be_luck=abs(golem.vitals.portfolio.sources.skill) <= (margin or 0),
        began_without_sources=hours.began_without_sources,
        worth=drawings.worth(hours),
        statement=statement.statement(golem),
    )


@require_safe
@owner_only
def trades(request: HttpRequest, golem: Golem) -> HttpResponse:
    shadow = request.GET.get("kind") == "shadow"
    page = page_of(request, stored_records.rows(golem.pk, Trade, shadow=shadow))
    found = stored_records.shaped(Trade, page)
    return golem_page(
        request,
        golem,
        "vault/trades.html",
        page=page,
        trades=found,
        shadow=shadow,
    )


@require_safe
@owner_only
def trade(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    found = record_or_404(golem, Trade, number)
    heuristic = record_or_404(golem, Entry, found.heuristic_id)
    return golem_page(
        request,
        golem,
        "vault/trade.html",
        trade=found,
        market=drawings.around_trade(golem, found),
        heuristic=heuristic,
        chain=provenance(golem, heuristic),
        warning=stored_records.one(golem.pk, Entry, found.warned_by),
        choices=stored_records.newest(golem.pk, Choice, trade_id=number)[::-1],
    )


@require_safe
@owner_only
def range_list(request: HttpRequest, golem: Golem) -> HttpResponse:
    shadow = request.GET.get("kind") == "shadow"
    page = page_of(request, ranges.rows(golem, shadow=shadow))
    return golem_page(
        request,
        golem,
        "vault/ranges.html",
        page=page,
        ranges=ranges.as_now(golem, page),
        shadow=shadow,
    )


@require_safe
@owner_only
def range_page(request: HttpRequest, golem: Golem, number: int) -> HttpResponse:
    if not (found := ranges.as_now(golem, ranges.rows(golem).filter(number=number))):
        raise Http404
    return golem_page(
        request,
        golem,
        "vault/range.html",
        range=found[0],
        market=drawings.around_range(golem, found[0]),
        warning=stored_records.one(golem.pk, Entry, found[0].warned_by),
        heuristic=stored_records.one(golem.pk, Entry, found[0].heuristic_id),
        choices=stored_records.newest(golem.pk, Choice, range_id=number)[::-1],
    )


@require_safe
@owner_only
def choices(request: HttpRequest, golem: Golem) -> HttpResponse:
    every = stored_records.rows(golem.pk, Choice)
    changed = stored_records.rows(golem.pk, Choice, changed=True)
    only_changed = request.GET.get("kind") == "changed"
    page = page_of(request, changed if only_changed else every, CHOICES_A_PAGE)
    return golem_page(
        request,
        golem,
        "vault/choices.html",
        page=page,
        choices=stored_records.shaped(Choice, page),
        only_changed=only_changed,
        count=every.count(),
        changed=changed.count(),
    )


@require_safe
@owner_only
def sheet(request: HttpRequest, golem: Golem, name: str) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="golem-{golem.pk}-{name}.csv"'
    response.write("\ufeff")  # or Excel reads it in a legacy code page
    csv.writer(response).writerows(SHEETS[name].rows(golem))
    return response
