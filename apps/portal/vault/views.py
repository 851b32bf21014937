"""Money: what a Golem has, what it spent, and every trade with its reason."""

import csv
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from apps.golems import statement, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.records import Entry, Hour, Trade
from apps.golems.mind.protocol.terms import DAY, HOUR
from apps.golems.models import Golem
from apps.market import history
from apps.market.candles import iso
from apps.portal.grimoire.provenance import provenance
from apps.portal.layout.access import owner_only
from apps.portal.layout.charts import Chart, Line, Mark, chart
from apps.portal.layout.golem_pages import golem_page, record_or_404
from apps.portal.layout.pagination import page_of

AROUND_A_TRADE = 2 * HOUR
TRADES_SHOWN = 8
TRADES_CHARTED = 200


@require_safe
@owner_only
def index(request: HttpRequest, golem: Golem) -> HttpResponse:
    hours = stored_records.columns(
        golem.pk, Hour, "at", "price", "nav", "trading_return", "hold_return"
    )
    times, prices, navs, returns, held = hours
    trades = stored_records.newest(golem.pk, Trade, TRADES_CHARTED, shadow=False)
    comparison = [Line("Its trading", "bone", returns), Line("Buy and hold", "dim", held)]
    return golem_page(
        request,
        golem,
        "vault/index.html",
        worth=chart("Net asset value", times, [Line("NAV", "amber", navs)], _dollars),
        returns=chart("Return, beside buy and hold", times, comparison, words.signed),
        market=chart(
            "The price of ETH, with its trades",
            times,
            [Line("ETH", "dim", prices)],
            words.price,
            marks=[mark for trade in trades for mark in _marks(golem, trade)],
        ),
        trades=trades[:TRADES_SHOWN],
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
        section="vault",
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
        section="vault",
        trade=found,
        market=_around(golem, found),
        chain=provenance(golem, heuristic),
        warning=stored_records.one(golem.pk, Entry, found.warned_by),
    )


@require_safe
@owner_only
def ledger_csv(request: HttpRequest, golem: Golem) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="golem-{golem.pk}-ledger.csv"'
    response.write("\ufeff")  # or Excel reads it in a legacy code page
    sheet = csv.writer(response)
    sheet.writerow(["time", "tick", "from", "to", "usd", "trade", "memo"])
    sheet.writerows(
        [
            iso(line.at),
            *(line.tick, line.source, line.target, f"{Decimal(line.amount).scaleb(-6):f}"),
            *(line.trade_id, _inert(line.memo)),
        ]
        for line in statement.ledger(golem)
    )
    return response


def _inert(text: str) -> str:
    """A memo can quote a title that someone typed, and a spreadsheet would run it as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _dollars(amount: float) -> str:
    return words.dollars(round(amount))


def _around(golem: Golem, trade: Trade) -> Chart | None:
    """The price from a little before the buy to a little after the sale, as far as it has come."""
    until = (trade.closed_at or golem.vitals.at) + AROUND_A_TRADE
    candles = history.between(trade.at - AROUND_A_TRADE, min(until, trade.at + 2 * DAY))
    lines = [
        Line("ETH", "dim", [candle.close for candle in candles]),
        Line("Target", "gain level", [trade.target_price] * len(candles)),
        Line("Stop", "loss level", [trade.stop_price] * len(candles)),
    ]
    marks = [mark._replace(url="") for mark in _marks(golem, trade)]
    times = [candle.closes_at for candle in candles]
    return chart("The price of ETH", times, lines, words.price, marks=marks)


def _marks(golem: Golem, trade: Trade) -> list[Mark]:
    url = reverse("vault:trade", args=[golem.pk, trade.id])
    bought = f"Bought at {words.price(trade.entry_price)}"
    marks = [Mark(trade.at, trade.entry_price, "bone", bought, url)]
    if trade.closed_at and trade.exit_price and trade.pnl is not None:
        sold = f"Sold at {words.price(trade.exit_price)}, and {words.made(trade.pnl)}"
        tone = "gain" if trade.pnl > 0 else "loss"
        marks.append(Mark(trade.closed_at, trade.exit_price, tone, sold, url))
    return marks
