"""The words that name each single figure, and the function that gives it. The first to fit wins."""

from apps.voice.reasoner import (
    days,
    market_figures,
    market_table,
    money_comparisons,
    money_figures,
    trade_figures,
    venue_figures,
    what_ifs,
    yardsticks,
)
from apps.voice.reasoner.answer_context import Particular
from apps.voice.reasoner.market_table import AVERAGE, THAN_USUAL
from apps.voice.understanding import quantities, topics

_MONEY = "money costs fees performance sources lending ranges breakeven habits about_rent funding"
_SHARE = "%|percent\\w*|share|fraction|proportion|portion"
_RATE = (
    "(?<!what )(?<!such )(?<!had )(?<!for )(?<!dollars in )(?:per|a|an|each|every) (?:hour|day"
    "|week|month"
    "|year)(?! ago)|hourly|daily|weekly|monthly"
)
_VENUE = "(?:lending|interest|pool|lp|ranges?|liquidity|trades|trading)"
_EARNED = "(?:pnl|profit|made|make|earn\\w*|result|income|brought in|paid you|lost)"
_RATE_OF_LENDING = "(?:(?:interest|lending|the) rates?|rates|apy|apr)"
_YEARLY = "annuali[sz]ed|cagr|(?:yearly|annual) (?:return|yield)"
_ETH_PART = "eth(?: part| side| holdings?)?"
_SET_AGAINST = "compared? (?:to|with)|vs|versus|against|than"


def _at_its_furthest(way: str) -> str:
    been = f"(?:you have|have you|you were|were you) (?:ever )?(?:been )?(?:{way})"
    return (
        f"(?:most|furthest|farthest) (?:that )?{been}|how (?:far|much) {been} at (?:most|your \\w+)"
        f"|(?:furthest|farthest|how far) (?:{way}) (?:you have|have you) (?:ever )?been"
    )


def _yearly(subject: str) -> str:
    named = f"(?<!after )(?<!before )(?:{subject})"
    return f"(?:{_YEARLY}) (?:\\S+ )*{named}|{named} (?:\\S+ )*(?:{_YEARLY})"


PARTICULARS = (
    Particular(
        "",
        f"\\S+ (?:{money_comparisons.AGAINST}) ~(?:\\w+day|week|weekend|night|day before)",
        money_comparisons.against_another_time,
        f"{_MONEY} market news",
    ),
    Particular(
        "",
        "(?:most|biggest|worst|best) (?!.*(?:can|could|would|might)).* in (?:a"
        "|one) (?:single )?day|(?:best|worst) (?:\\w+ )?day"
        "|when did you (?:lose|make|spend|earn) (?:the )?most",
        days.by_day,
    ),
    Particular(
        "lending",
        f"(?:if|when) (?:the )?{_RATE_OF_LENDING} ~(?:{topics.RISING}|{topics.FALLING})",
        venue_figures.other_rate,
    ),
    Particular(
        "lending",
        f"{_RATE_OF_LENDING} .*(?:been|changed?|yesterday|last week|ago|trend\\w*)"
        f"|was {_RATE_OF_LENDING}",
        venue_figures.past_rate,
    ),
    Particular(
        "costs",
        f"^(?=(?:and )?(?:what|how much) )(?=.* (?:{_RATE})).* (?:{quantities.STAYING_ALIVE})",
        money_figures.as_a_rate,
        f"{_MONEY} needs",
    ),
    Particular(
        "luck",
        f"{_at_its_furthest('down|behind|underwater')}"
        "|^what (?:is|was) your (?:biggest|deepest|largest|worst) (?:drop|fall|dip)(?: ever)?$",
        yardsticks.deepest_fall,
    ),
    Particular("performance", _at_its_furthest("up|ahead"), yardsticks.furthest_ahead),
    Particular(
        "sources",
        "^(?=.*\\b(?:did|done|doing|made|earned)\\b)(?!.*\\b(?:if|would|should)\\b)"
        f".*(?:{_ETH_PART} ~(?:{_SET_AGAINST}) (?:the |your )?lending"
        f"|lending ~(?:{_SET_AGAINST}) (?:the |your )?{_ETH_PART})",
        money_comparisons.eth_against_lending,
    ),
    Particular(
        "fees",
        "(?:would|will) (?:that|it) cost (?:you |me )?(?:in (?:fees|gas)|to (?:sell|buy|swap))"
        "(?! ~(?:art|pictures?|paintings?|tokens?|nfts?|it|one))",
        trade_figures.cost_of_another,
    ),
    Particular(
        "ranges",
        "impermanent|divergence loss",
        venue_figures.fees_against_loss,
    ),
    Particular("ranges", "fees ~(?:cover|beat|make up)", venue_figures.fees_against_loss, "ranges"),
    Particular(
        "ranges",
        "range width|width|how wide|distance|(?:lower|upper) (?:bound|edge|end)",
        venue_figures.bounds,
        "ranges",
    ),
    Particular("exit_plan", "open risk|^risk$|at risk on", trade_figures.risk_and_reward),
    Particular(
        "exit_plan", "(?:likely|odds|chances?|probability) .*(?:stop|target)", trade_figures.odds
    ),
    Particular(
        "lending",
        "(?:interest|lending) ~will|will ~(?:lending|interest)",
        money_figures.interest_ahead,
    ),
    Particular(
        "money",
        "(?:will|would) (?:\\w+ )?(?:have|be worth|be left)(?! \\w+ed)"
        "|(?:have|worth|left) (?:in|after) (?:an?|\\d+) \\w+$",
        money_figures.worth_ahead,
        _MONEY,
    ),
    Particular(
        "limits",
        "most (?:\\w+ ){1,2}(?:can|could) lose|worst case|worst that (?:can|could) happen"
        "|how much (?:\\w+ ){0,4}at risk|how much could you lose$|maximum loss",
        money_figures.at_worst,
        "limits worries position money anxious about_real",
    ),
    Particular(
        "money",
        f"(?:what|how big a|which) (?:{_SHARE}|part) (?:of (?:you|it|the total|(?:your|my|the) "
        "(?:money|worth|purse|portfolio|funds|balance|total)) )?(?:is|are|do you|have you)"
        "(?! .*(?:rent|fees|costs?|thinking|up|down|lost|made|w[oi]n))"
        "|how much of (?:your|my|the) (?:money|worth|purse|portfolio|funds|balance) is",
        money_figures.as_a_share,
    ),
    Particular(
        "position",
        "(?:what|which) price (?:did|do|have|was) (?:you|it) ~(?:buy|bought|pay|paid|get|got)"
        "|(?:you|did you) (?:pay|paid) for (?:your|the|that) eth|(?:buy|bought"
        "|get in) (?:\\w+ )?at$",
        trade_figures.entry,
    ),
    Particular(
        "money",
        "(?:eth|pool|lending|cash|lp) (?:weight|share|allocation)|not in eth",
        money_figures.as_a_share,
    ),
    Particular(
        "lending", "(?:apy|apr|rate) .*average|average (?:apy|apr|rate)", venue_figures.past_rate
    ),
    Particular(
        "costs",
        "(?:costs?|spending|burn) (?:\\w+ )?(?:rising|falling|going (?:up|down)|increasing|trend)",
        days.by_day,
    ),
    Particular("", f"(?:{_SHARE}) of", money_figures.as_a_part, _MONEY),
    Particular(
        "performance",
        "you ever (?:been )?(?:in profit|up|ahead|profitable|in the green)",
        days.ever_ahead,
    ),
    Particular("tally", "mae|adverse excursion", trade_figures.worst_dip),
    Particular("shadow", "how many ~(?:practice|shadow|pretend)", trade_figures.practice),
    Particular(
        "exit_plan",
        "time (?:left|remaining) ~(?:trade|position|it)|time stop",
        trade_figures.time_left,
    ),
    Particular(
        "limits",
        "^(?:current |any |your |how much |what |are you )+leveraged?|^leverage$",
        trade_figures.leverage,
    ),
    Particular("ranges", _yearly(quantities.PLACES["pool"]), venue_figures.yearly_fees),
    Particular("ranges", "(?:fees?|pool|lp) (?:apr|apy|yield)", venue_figures.yearly_fees),
    Particular("lending", _yearly(quantities.INCOMES["lending"]), venue_figures.yearly_interest),
    Particular("", _yearly("rent|costs?|burn|spend\\w*|fees|gas"), money_figures.as_a_rate),
    Particular("market", _yearly("vol|volatility|swings"), market_figures.swings),
    Particular("performance", _YEARLY, money_figures.yearly_return),
    Particular(
        "fees",
        f"fees .*(?:{_SHARE}) of|(?:{_SHARE}) .*(?:is|was|went (?:on|to)) fees",
        money_figures.share_of_fees,
    ),
    Particular("costs", "how much ~(?:that|it|thrifty) save", money_figures.saving),
    Particular(
        "performance",
        "(?:single|any|one) day .*(?:made|profit\\w*|money|up|green)"
        "|(?:made|lost|profit\\w*) .*(?:single|any|every) day|ever ~(?:profitable|good|green) day",
        days.days_in_profit,
    ),
    Particular(
        "lifespan",
        "(?:how long|how many days|how much (?:longer|time)|runway|would you (?:last|live|survive))"
        "(?: \\S+)* (?:if|without|with no|while|when|on just) .+"
        "|if .+ (?:how long|how many days|(?:last|live) (?:any )?longer)"
        "|(?:last|live) (?:any )?longer if",
        what_ifs.life_if,
    ),
    Particular(
        "tally",
        f"{AVERAGE} (?:\\w+ )?(?:hold\\w*|duration|length)|longest .*(?:held|hold|trade)"
        "|(?:last|held) longer than"
        "|hold(?:ing)? (?:time|period)"
        "|how long do (?:you|your trades) (?:usually |normally |typically |tend to )?(?:hold"
        "|stay in)"
        "|how long ~trades? ~(?:last|average|usually)|(?:longest|shortest) (?:trade|hold"
        "|you have held)",
        trade_figures.holding_time,
    ),
    Particular(
        "tally",
        f"(?:{AVERAGE}|biggest|largest|smallest) (?:trade |position |bet )?(?:size|stake|bet"
        "|position$)"
        "|trade was the (?:biggest|largest)|how (?:big|large) are your (?:trades|bets|stakes)"
        "|how much do you (?:usually |normally |typically )?(?:bet|stake|put in\\w*|risk) ~trade",
        trade_figures.stakes,
    ),
    Particular(
        "fees",
        "(?:fees?|costs?|gas|pay|slippage) ~(?:per|each|a|every) (?:trade|swap|round trip)"
        f"|{AVERAGE} (?:fee|gas|slippage)|each trade cost",
        trade_figures.cost_of_each,
    ),
    Particular(
        "tally",
        f"{AVERAGE} (?:\\w+ )?(?:wins?|winners?|loss|losses|losers?|trade|gain)(?! ~day)"
        "|(?:average|typical) .*(?:winning|losing) trades?|expectancy"
        f"|{_EARNED} ~(?:per|each|a|an average) trade|(?:wins|winners) bigger|losses bigger",
        trade_figures.averages,
    ),
    Particular(
        "tally",
        f"win (?:rate|ratio|%|percentage)|winrate|(?:{_SHARE}) of (?:your |the )?trades",
        trade_figures.win_rate,
    ),
    Particular(
        "tally",
        "profit factor|(?:losers|winners|losing trades|winning trades) (?:cost|made|make|total|add)"
        "|gross (?:wins?|loss\\w*)|(?:total|sum) of ~(?:winning|losing|wins|losses)",
        trade_figures.profit_factor,
    ),
    Particular("tally", "streaks?|in a row|consecutive", trade_figures.streak),
    Particular(
        "tally",
        "how often do you (?:\\w+ )?(?:trade|buy)|trades (?:\\w+ ){0,3}(?:per|a|each) day"
        "|trade frequency",
        trade_figures.frequency,
    ),
    Particular(
        "tally",
        "(?:many|most|often|ever|times) .*(?:stopped out|stop outs?|hit (?:the |your |their"
        " )?(?:stop"
        "|target))"
        "|stop outs|stops hit",
        trade_figures.stopped_out,
    ),
    Particular(
        "ranges",
        "how many (?:ranges|times ~rebalanc\\w+)|rebalances|number of ranges|range count",
        venue_figures.count,
    ),
    Particular(
        "exit_plan",
        "risk (?:to |and |vs )?reward|reward (?:to )?risk",
        trade_figures.risk_and_reward,
    ),
    Particular(
        "exit_plan",
        "(?:far|close|near|distance|room|away|%) ~(?:stop|target|stopped)"
        "|(?:stop|target) distance|^(?:your |the )?(?:stop|target)(?: loss)? (?:and|level|price)"
        "|^target$|^stop loss$",
        trade_figures.distances,
    ),
    Particular(
        "position",
        "break ?even (?:price|level|on)|(?:price|eth) .*break ?even",
        trade_figures.break_even,
    ),
    Particular(
        "position",
        "^(?:what is |what was )?(?:your |the |average )*entry(?: price)?$|cost basis"
        "|average (?:buy|entry|purchase|cost) price",
        trade_figures.entry,
    ),
    Particular(
        "position",
        "unreali[sz]ed|open pnl|floating|if you (?:sold|sell|closed?"
        "|cashed out)(?: it)?(?: right)? (?:now|today)",
        trade_figures.unrealised,
    ),
    Particular(
        "position",
        "^(?:position |trade )?size$|position size$|how many eth|in eth terms|notional",
        trade_figures.size,
    ),
    *market_table.PARTICULARS,
    Particular("", THAN_USUAL, days.by_day, _MONEY),
    Particular(
        "performance",
        f"{_EARNED} .*(?:ex|excluding|before|without|ignoring|not counting|apart from|gross of"
        "|minus)"
        " (?:the |your |all )*(?:fees|costs|gas|rent)|gross pnl|^gross$"
        "|^(?:and )?(?:ex|before|without|excluding) (?:the )?(?:rent|fees|costs)$"
        "|(?:ignoring|excluding|without|forget|leaving out|apart from) (?:the )?(?:fees|rent"
        "|costs)",
        money_figures.before_costs,
        f"{_MONEY} unsure unknown",
    ),
    Particular(
        "",
        "(?:which|what) day(?! is it)|day by day|by day"
        "|per day breakdown|each day$|each of the last|daily (?:breakdown|pnl)"
        "|how many (?:\\w+ )?days (?:were|have|did) ~(?:up|green|profit\\w*|positive|money)"
        "|green days",
        days.by_day,
        _MONEY,
    ),
    Particular(
        "",
        "(?:more|less|bigger|smaller|higher|lower|better|worse|cheaper) (?:\\S+ ){0,4}th[ae]n|vs"
        "|versus"
        "|\\w+ times the|compared? (?:to|with)|covers?|outweighs?|pay for (?:the|your)"
        "|which .*(?:more|better|bigger)",
        money_comparisons.compared,
        _MONEY,
    ),
    Particular(
        "costs",
        f"(?:{_SHARE}) of (?:your |the |that |it )?(?:costs?|spending|burn|is)",
        money_figures.share_of_costs,
        "costs",
    ),
    Particular(
        "money",
        f"(?:{_SHARE}) (?:of \\w+ (?:money |worth |purse |portfolio )?)?(?:is |are |do you \\w+ )?"
        "(?:in (?:the )?(?:pool|eth|cash|lending|lp)|lent|cash|idle)"
        f"|(?:money|split|allocation|exposure|cash|lent|pool) .*(?:in|as an?) (?:{_SHARE})"
        "|(?:allocation|exposure|cash|eth|lent) %|allocation .*percent\\w*",
        money_figures.as_a_share,
        f"{_MONEY} position",
    ),
    Particular(
        "performance",
        f"(?:in|as an?|what|how many) (?:{_SHARE})|percentage wise|pnl %|% (?:return|terms|pnl)",
        money_figures.as_a_return,
        "performance funding",
    ),
    Particular(
        "", f"{_RATE}|on average|{AVERAGE} (?:spend|burn|cost)", money_figures.as_a_rate, _MONEY
    ),
    Particular("fees", "(?:spend|spent) on (?:trading|trades)", money_figures.of_dealing, _MONEY),
    Particular(
        "",
        f"{_VENUE} (?:alone |only |itself |fees )?(?:has |have )?{_EARNED}(?! ~(?:rate|year))"
        f"|{_EARNED} (?:\\w+ )?(?:from|on|in|by) (?:just |only )?(?:the |your )?{_VENUE}"
        f"|(?:just|only) (?:the |from )?{_VENUE}$|{_VENUE} (?:alone|only)$",
        money_figures.of_one_venue,
    ),
)
