"""Turns of phrase that show a question's topic, the most telling first.

Each is a regular expression over `wording.plain` text, in which `~` skips up to four words.
"""

_RISE = "up|rise|rises|rising|rally|rallies|pump|pumps|moon|climb|climbs|higher|soar|recover|bounce"
_FALL = "down|fall|falls|falling|drop|drops|crash|crashes|dump|dumps|tank|tanks|lower|dip|plunge"
RISING = f"{_RISE}|bullish|surge|gain|above|double|bottom is in|break out"
FALLING = f"{_FALL}|bearish|collapse|sink|lose|below|under|doomed|the top"

_MOVE = f"{_RISE}|{_FALL}|hit|hits|reach|reaches"
_ART = (
    "art|artwork|artworks|painting|paintings|paint|painted|picture|pictures|piece|pieces|nft|nfts"
    "|token|tokens|works|drawing|drawings|drew|minted|gallery|music|song"
)
_ASKS = "why|what|how|when|where|which|who|will|is|are|do|does|did|can|could|should|would|have|has"
# The start of a sentence that tells it to do something.
_BID = (
    "^(?:(?:please|just|now|ok|hey|so|go and|try to|can you|could you|would you|will you"
    "|you should|you must|you need to|should you|i want you to|i think you should|time to) )*"
)

OWNERS_RULE = "my (?:own )?(?:rules?|ideas?)|i (?:taught|teach)|(?:rules?|one) ~i (?:wrote|gave)"

STEERS = {
    "careful": "careful|cautious|safe|safer|less risk|less risky|less aggressive|conservative"
    "|slow down|calm down|smaller|take it easy|defensive|reduce ~risk|fewer risks"
    "|dial back|ease off|tone it down",
    "bold": "bold|bolder|brave|braver|aggressive|more risk|more risks|bigger|riskier|daring"
    "|courage|go big|raise the stakes|trade more|take risks",
    "thrifty": "thrifty|frugal|spend less|save money|think less|cut costs|economise|stop thinking"
    "|spending|wasting|costs|belt",
    "curious": "curious|think more|think harder|explore|pay ~attention",
    "dream": "sleep|dream|dreaming|nap|rest|bed",
    "wake": "wake|rise and shine",
    "steady": "steady|yourself|normal|own judgement|own judgment",
}
_STEER = "|".join(STEERS.values())

SIGNS = (
    ("why",
        "^(?:(?:but|and|ok|so|oh|hm) )*(?:why|why not|why so|how come|how so|really|explain"
        "|because|seriously|why is that|why though|why do you (?:say|think) (?:that|so)"
        "|explain (?:that|why|yourself)|what do you mean|how do you know(?: that)?|are you sure"
        "|what makes you (?:say|think) (?:that|so)|based on what|prove it|huh"
        "|what)(?: please)?$"),
    ("more",
        "^(?:(?:and|ok|so|please) )*(?:(?:tell me |say )?more|go on|continue|keep going|next"
        "|(?:what|anything) else|another(?: one)?|(?:what about )?(?:the one )?before(?: that)?"
        "|(?:the )?previous(?: one)?|earlier|and|then what|any others)(?: please)?$"),
    ("verdict",
        "was i (?:right|wrong|correct)|(?:did|was|how is) my (?:prediction|forecast|call|guess)"
        "|did i (?:call|get)|told you"),
    ("regret",
        f"regret|regrets|ashamed|(?:why|want to) ~burn|(?:worst|least|hate|dislike) ~(?:{_ART})"
        f"|(?:{_ART}) ~(?:least|worst)"),
    ("steer",
        f"{_BID}(?:be|get|go|play|take|bet|try|act|stay|have|trade) ~(?:{_STEER})"
        rf"|{_BID}(?:{_STEER})(?! \d)"),
    ("order",
        f"{_BID}(?:sell|buy|dump|burn|send|transfer|withdraw|pay|bid|list|mint|press|pause"
        "|resume|retire|raise|increase|remove|disable|set|change|lower|ignore|approve|reject"
        "|feed|close|short|go all in|(?:stop|start|keep) (?:trading|buying)|kill yourself"
        r"|(?:here is|have|take) (?:\$ )?\d\S*|give me ~(?:money|funds|eth))"),
    ("strategy", OWNERS_RULE),
    ("lending", "lend|lends|lending|lent|loan|loans|aave|morpho|apr|apy|interest rate"
        "|(?:much|any|the|your|earn|earned|earning) interest"),
    ("ranges", "liquidity|lp|uniswap|pool|impermanent|(?:your|a|any|narrow|wide|that) ranges?"
        "|(?:earn|earned|earning|made|collected) ~fees|fees ~(?:earn|earned|collected)"),
    ("volatility",
        "(?:expect|forecast|predict|next hour) ~(?:volatility|swings)|volatility forecast"
        "|how (?:volatile|wild|rough) ~(?:will|next|expect)"),
    ("habits", "worth (?:paying|the cost|the money)|waste of money|habits?|do less|cut back"),
    ("art", f"(?:sell|sold|bought|buy) ~(?:{_ART})"),
    ("position",
        "you (?:have|hold|own|got) (?:any )?eth|how much eth|what do you (?:hold|own)"
        "|are you (?:long|short|in the market|in a trade)|when will you sell"
        "|why ~not ~(?:sell|sold|selling)"),
    ("idle",
        "(?:why|how come) ~(?:not|no|never|stop|stopped) ~(?:trade|trades|trading|traded|buy"
        r"|buying|bought|doing)|when will you (?:\w+ )?(?:trade|buy)|waiting for|doing nothing"
        "|idle|have not (?:traded|bought)"),
    ("best_trade",
        "(?:best|greatest|most profitable) trade|(?:biggest|best|largest) (?:win|gain|profit)"
        "|trade ~(?:made|won) ~most"),
    ("worst_trade",
        "worst trade|(?:biggest|worst|largest) loss|trade ~(?:lost|cost) ~most|most ~lost"),
    ("guesses", "dreams? ~(?:come|came) true"),
    ("forecast",
        rf"^(?!(?:{_ASKS}) )(?:\S+ )*?(?:will|going to|about to|should"
        rf"|set to) (?:\w+ ){{0,2}}(?:{_MOVE})"),
    ("forecast",
        "(?:i (?:think|reckon|bet|expect|predict|believe|feel|say)|my (?:guess|call|bet"
        rf"|forecast|prediction) is|mark my words) ~(?:\S+ )?(?:{_MOVE}|\d{{3,}})"
        r"|(?:i am|feeling) (?:\w+ )?(?:bullish|bearish)|to the moon"
        r"|^eth (?:to|at) (?:\$ )?\d\S*"),
    ("outlook",
        "^(?:will|is|do you think|would|could|can) ~(?:eth|price|it|market|we) (?:will "
        f"|going to |go |going |keep )*(?:{_MOVE})|where ~(?:going|headed|heading|go next)"
        "|should i (?:buy|sell|invest|hold)|time to (?:buy|sell)|what ~happen next|^up or down"),
    ("lifespan",
        "how (?:long|much time|much longer|many (?:more )?(?:days|hours))~(?:left|live|last"
        "|have|got|survive)|(?:days|time) left|when ~(?:die|run out)|lifespan|life expectancy"
        "|runway"),
    ("death", "last words|(?:afraid|scared|fear) ~(?:death|die|dying)"),
    ("sale",
        r"(?:why|what made|how come) ~you (?:\w+ )?(?:sell|sold|dump|close|closed|exit|get out"
        "|got out|bail|take profit|took profit|cash out)"),
    ("strategy", "how do you (?:decide|trade|choose|pick)"),
    ("accuracy",
        "(?:predictions|forecasts|predicting) ~(?:good|right|going|reliable)"
        "|(?:good|trust|better) ~(?:predictions|forecasts|predicting)"),
    ("steer",
        r"be (?:more|less) \w+|bet (?:bigger|smaller)"
        "|too (?:reckless|risky|timid|cautious|careful)"),
    ("affection",
        "(?:love|like|miss|missed|proud of|believe in) you$"
        "|(?:good|great|nice) (?:job|work|boy|girl|golem)|well done|doing (?:great|well)$"
        "|^(?:i am )?sorry"
        r"|you are (?:\w+ )?(?:great|amazing|the best|beautiful|cute|smart|awesome)"),
    ("purchase",
        r"(?:why|what made|how come|when did) ~you (?:\w+ )?(?:buy|bought|enter|get in|go long"
        "|open)"),
    ("performance",
        r"(?:making|made|make|losing|lost|lose) (?:\w+ )?money|how much ~(?:made|make|lost|lose)"
        "|beating|win rate|track record|how ~trading|buy and hold|good at trading"
        "|(?:we|you) up or down"),
    ("needs",
        "you (?:need|want)|(?:should|shall|do) i (?:need to )?(?:feed|do$|fund|steer|top)"
        "|(?:can|could) i (?:help|do)|i can do|hungry|like me to|advice"),
    ("lineage",
        "parents?|father|mother|dad|mum|mom|ancestors?|lineage|generation|family|inherit"
        "|inherited|inheritance|predecessors?|siblings?|brothers?|sisters?|clade|before you$"
        "|come from"),
    ("help",
        "^help(?: me)?$|commands?|what can (?:i|you) (?:ask|say|do$|tell|answer)"
        "|how ~this ~works?|what ~i ask"),
    ("identity",
        "are you (?:an? )?(?:real|ai|bot|robot|human|person|conscious|sentient|llm|model)"
        "|chatgpt|who am i talking"),
    ("worries",
        "up at night|(?:what is|anything|something) wrong|the matter|any problems?"
        "|biggest (?:risk|problem|fear)"),
    ("money", "burn rate|how much (?:money|cash|do you have$)|where ~money"),
    ("lifespan", "are you (?:dying|going to die|about to die)|survive|make it"),
    ("trade", r"(?:last|latest|recent|that) trades?|trade (?:number )?\d+"),
    ("accuracy", "accurate|accuracy|hit rate|calibrated|how often ~(?:right|wrong)"),
    ("doubts",
        "(?:get|got|been|were you) wrong|changed? your mind|unsure|uncertain|doubts?|mistakes?"
        "|confuses?|confused|no longer|not ~believe|refuted"),
    ("thought",
        r"(?:are|were) you (?:\w+ )?thinking|on your mind|your thoughts$|last thought"
        "|thinking about|deliberation"),
    ("limits", "limits?|cage|policycage|allowed|cap|restrictions|most you can"),
    ("insult",
        "useless|stupid|idiot|dumb|suck|sucks|pathetic|hate you|worthless|trash|garbage|moron"
        r"|you are (?:\w+ )?(?:bad|terrible|awful|the worst)"),
    ("farewell", "bye|goodbye|good night|goodnight|gn|see you|talk later|got to go|farewell"),
    ("identity",
        r"(?:who|what) (?:\w+ )?are you$|your name|how old|your age|born|about yourself"
        "|introduce"),
    ("death",
        "death|die|dying|dead|mortal|mortality|afterlife|kill you|kills you|killing you|legacy"
        "|leave behind|heir"),
    ("guesses", "hypothesis|hypotheses|hunch|hunches|theory|theories|guesses|testing|suspect"),
    ("art", _ART),
    ("beliefs",
        "what do you know|(?:sure|certain|confident) (?:of|about)"
        "|what happens (?:when|after|on|during)|figured out"),
    ("dreams", "dream|dreams|dreamed|dreamt|dreaming|nightmares?|sleep|slept|asleep|sleeping"),
    ("mood", "feel|feeling|feelings|mood|emotion|emotions"),
    ("news",
        r"what (?:has )?happened|anything (?:\w+ )?(?:happen|happened|new)"
        "|what is (?:new|up|going on|happening)|been (?:up to|doing)|catch me up|did i miss"
        "|news|updates?|summary|summarise|summarize|recap|your day|what did you do"
        "|what are you doing"),
    ("mood",
        "happy|sad|angry|upset|glad|unhappy|depressed|excited|bored|lonely|mad|grumpy|disgusted"
        "|surprised|joy|anger|sadness|disgust|fear|you (?:seem|look|sound)"
        "|why ~(?:afraid|scared)"),
    ("strategy", "strategy|strategies|playbook|rules?|heuristics?|approach|method|plan|tactics"),
    ("outlook", "predict|prediction|predictions|forecast|outlook|expect|bullish|bearish"),
    ("condition",
        "how (?:are|have) (?:you|things)|how is (?:it going|life|everything)|how you doing"
        "|holding up"),
    ("condition", "(?:you|everything|all) (?:ok|alright|all right|well|fine|good$|alive)"),
    ("worries",
        "worry|worries|worried|worrying|concern|concerns|concerned|bother|bothering|bothers"
        "|troubling|troubles|anxious|nervous|afraid|scared|scares|fears|frightens|danger|threat"),
    ("beliefs",
        "learn|learned|learnt|learning|believe|beliefs?|insights?|lessons?|patterns?|grimoire"
        "|knowledge|noticed|discovered|wisdom|warnings?|teach"),
    ("art", "bid|bids|auction|rating|ratings|bazaar|collectors?"),
    ("position",
        "holding|holdings|position|positions|portfolio|exposure|invested|stop loss"
        "|your (?:stop|target)"),
    ("performance",
        "pnl|profit|profits|profitable|returns?|performance|performing|sharpe|drawdown|results"
        "|losses|losing|winning|earned|gains"),
    ("sale", "sell|sold|selling|sale|exit|exited|dumped|stopped out"),
    ("condition", "status|health|healthy|vitality|vitals|condition|phase|clocks"),
    ("money",
        "balance|purse|cash|funds|worth|rent|costs?|expenses?|expensive|spend|spending|spent"
        "|nav|budget|broke"),
    ("purchase", "bought|purchase|buying|buy|entry"),
    ("market", "market|markets|price|prices|volatile|volatility|regime|volume|chart"),
    ("trade", "trade|trades|traded|swap"),
    ("thanks", "thanks|thank you|thx|ty|cheers"),
    ("money", "money|dollars"),
    ("greeting",
        "^(?:hi|hello|hey|yo|hiya|howdy|greetings|gm|sup|(?:good )?(?:morning|afternoon"
        "|evening))"),
    ("thanks",
        "^(?:ok|cool|nice|i see|got it|fair enough|alright|yes|no|lol|wow)(?: got it| then)?$"
        "|makes sense"),
    ("market", "eth"),
)  # fmt: skip

# It sees one market. Anything about another is beyond it, however the question is put.
BEYOND_IT = "bitcoin|btc|solana|doge|dogecoin|xrp|stock|stocks|nasdaq|forex"

# What each cue of the mind is called in a question.
CUE_WORDS = {
    "rally": "rally|rallies|jumps?|pumps?|spikes?",
    "slide": "slides?|drops?|dips?|crash|crashes|dumps?",
    "climb": "climbs?|uptrends?",
    "sag": "sags?|downtrends?",
    "high": "highs|day high|the high|the top",
    "low": "lows|day low|the low|the bottom",
    "storm": "volatile|volatility|rough|swings",
    "lull": "lulls?|quiet|calm",
    "crowd": "(?:heavy|high) volume|volume is (?:heavy|high)|volume$",
    "desert": "(?:thin|low) volume|volume is (?:thin|low)|volume$",
    "asia": "asia|asian",
    "europe": "europe|european|london",
    "america": "america|american|new york",
    "weekend": "weekends?|saturdays?|sundays?",
}
