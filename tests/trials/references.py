"""TA-Lib and backtesting.py, as independent checks. The product never imports either."""

import warnings
from contextlib import redirect_stderr
from io import StringIO

import numpy as np
import pandas as pd
import talib
from backtesting import Backtest, Strategy

from apps.golems.mind.protocol.language import Rule, parse
from apps.golems.mind.protocol.language.vectorised import Evaluator, Prices

WARMUP_BARS = 400  # TA-Lib starts MACD's fast average later, and the difference fades
INDICATORS = {
    "sma(200)": lambda d: talib.SMA(d.Close, 200),
    "sma(volume, 20)": lambda d: talib.SMA(d.Volume, 20),
    "ema(50)": lambda d: talib.EMA(d.Close, 50),
    "rsi(14)": lambda d: talib.RSI(d.Close, 14),
    "rsi(2)": lambda d: talib.RSI(d.Close, 2),
    "ema(rsi(14), 5)": lambda d: talib.EMA(talib.RSI(d.Close, 14), 5),
    "atr(14)": lambda d: talib.ATR(d.High, d.Low, d.Close, 14),
    "stdev(20)": lambda d: talib.STDDEV(d.Close, 20),
    "bb_upper(20, 2)": lambda d: talib.BBANDS(d.Close, 20, 2, 2)[0],
    "bb_lower(30, 2.5)": lambda d: talib.BBANDS(d.Close, 30, 2.5, 2.5)[2],
    "macd(12, 26)": lambda d: talib.MACD(d.Close, 12, 26, 9)[0],
    "macd_signal(12, 26, 9)": lambda d: talib.MACD(d.Close, 12, 26, 9)[1],
    "macd_hist(12, 26, 9)": lambda d: talib.MACD(d.Close, 12, 26, 9)[2],
    "highest(55)": lambda d: talib.MAX(d.High, 55),
    "lowest(55)": lambda d: talib.MIN(d.Low, 55),
    "change(24)": lambda d: talib.ROCP(d.Close, 24),
    "close - previous(10)": lambda d: talib.MOM(d.Close, 10),
}


def _crosses(lead):
    return (lead > 0) & (lead.shift() <= 0)


def _dips(d):
    rsi = talib.RSI(d.Close, 14)
    return (rsi < 30) & (d.Close > talib.SMA(d.Close, 200)), rsi > 70


def _averages(d):
    lead = talib.EMA(d.Close, 12) - talib.EMA(d.Close, 48)
    return _crosses(lead), _crosses(-lead)


def _bands(d):
    _, middle, lower = talib.BBANDS(d.Close, 20, 2, 2)
    return d.Close < lower, d.Close > middle


def _channel(d):
    return d.Close > talib.MAX(d.High, 20).shift(), d.Close < talib.MIN(d.Low, 10).shift()


def _surges(d):
    is_heavy = d.Volume > 2 * talib.SMA(d.Volume, 20)
    is_wide = d.Close - d.Open > talib.ATR(d.High, d.Low, d.Close, 14)
    closes_at = d.index + pd.Timedelta("5min")
    return is_heavy & is_wide, (talib.ROCP(d.Close, 12) < -0.005) | (closes_at.hour == 21)


# Each rule, and the same signals worked out by TA-Lib and pandas.
RULES = {
    Rule(bar="30m", buy="rsi(14) < 30 and close > sma(200)", sell="rsi(14) > 70"): _dips,
    Rule(buy="ema(12) crosses above ema(48)", sell="ema(12) crosses below ema(48)"): _averages,
    Rule(bar="15m", buy="close < bb_lower(20, 2)", sell="close > sma(20)"): _bands,
    Rule(bar="4h", buy="close > highest(20)[1]", sell="close < lowest(10)[1]"): _channel,
    Rule(
        bar="5m",
        buy="volume > 2 * sma(volume, 20) and close - open > atr(14)",
        sell="change(12) < -0.5% or hour = 21",
    ): _surges,
}


def bars_of(candles, seconds):
    columns = candles.columns()
    names = {"Open": "first", "High": "max", "Low": "min", "Close": "last", "Volume": "sum"}
    index = pd.to_datetime(columns.opens_at, unit="s", utc=True)
    table = pd.DataFrame(dict(zip(names, columns[2:], strict=True)), index)
    return table if seconds == 60 else table.resample(f"{seconds}s").agg(names)


def indicator_errors(candles, seconds):
    """Each indicator's largest difference from TA-Lib, as a share of its usual size."""
    bars, ours = bars_of(candles, seconds), Evaluator(Prices(*candles.columns()), seconds)
    errors = {}
    for text, reference in INDICATORS.items():
        theirs = reference(bars).to_numpy()[WARMUP_BARS:]
        difference = ours.values(parse(text, "number"))[WARMUP_BARS:] - theirs
        errors[text] = np.abs(difference).max() / np.abs(theirs).mean()
    return errors


def their_trades(bars, signals):
    """The times and prices of the trades that backtesting.py closes."""
    buys, sells = (np.asarray(each) for each in signals(bars))

    class Follower(Strategy):
        def init(self):
            pass

        def next(self):
            at = len(self.data) - 1
            if not self.position and buys[at]:
                self.buy()
            elif self.position and sells[at]:
                self.position.close()

    # It draws a progress bar, and warns of a trade that is open at the end.
    with redirect_stderr(StringIO()), warnings.catch_warnings(action="ignore"):
        trades = Backtest(bars, Follower, cash=1e9).run()._trades
    columns = trades.EntryTime, trades.ExitTime, trades.EntryPrice, trades.ExitPrice
    return list(zip(*columns, strict=True))


def our_trades(report):
    closed = [each for each in report.trades if each.ended_by == "rule"]
    return [(each.entry_time, each.exit_time, each.entry_price, each.exit_price) for each in closed]
