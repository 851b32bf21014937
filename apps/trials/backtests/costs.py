"""The mind's own paper costs, in dollars, as they stood when a candle closed."""

from apps.golems.mind.protocol.costs import GasPrice, Quotes
from apps.golems.mind.protocol.terms import DOLLAR, micro
from apps.trials.backtests.market import Market


def gas(market: Market, candle: int, units: int) -> float:
    return _gas_price(market, candle).cost_of(units) / DOLLAR


def swap(market: Market, candle: int, dollars: float) -> float:
    """The pool's fee, slippage and gas, which are the same for a buy and a sale."""
    price, heat = float(market.prices.close[candle]), float(market.heat[candle])
    return Quotes(price, heat, _gas_price(market, candle)).buy(micro(dollars)).costs / DOLLAR


def _gas_price(market: Market, candle: int) -> GasPrice:
    return GasPrice.on_paper(float(market.crowding[candle]), float(market.prices.close[candle]))
