"""The signs by which a question shows its topic.

A sign is a regular expression over `wording.plain` text, with a weight: 1 is a hint, 2 a subject,
3 a phrase, and 4 or more a phrase that outranks the subjects within it. `~` skips up to four words.
"""

_RISE = "up|rise|rises|rising|rally|rallies|pump|pumps|moon|climb|climbs|higher|soar|recover|bounce"
_FALL = "down|fall|falls|falling|drop|drops|crash|crashes|dump|dumps|tank|tanks|lower|dip|plunge"
RISING, FALLING = f"{_RISE}|bullish|surge|gain", f"{_FALL}|bearish|collapse|sink|lose"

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

STEERS = {
    "careful": "careful|cautious|safe|safer|less risk|less risky|less aggressive|conservative"
    "|slow down|calm down|smaller|take it easy|defensive|reduce ~risk",
    "bold": "bold|bolder|brave|braver|aggressive|more risk|more risks|bigger|riskier|daring"
    "|trade more|take risks",
    "thrifty": "thrifty|frugal|spend less|save money|think less|cut costs|economise|stop thinking",
    "curious": "curious|think more|think harder|explore|pay ~attention",
    "dream": "sleep|dream|nap|rest|bed",
    "wake": "wake",
    "steady": "steady|yourself|normal|own judgement|own judgment",
}
_STEER = "|".join(STEERS.values())

SIGNS: dict[str, dict[str, float]] = {
    "why": {
        "^(?:(?:but|and|ok|so|oh|hm) )*(?:why|why not|why so|how come|how so|really|explain"
        "|because|seriously|why is that|why though|why do you (?:say|think) (?:that|so)"
        "|explain (?:that|why|yourself)|what do you mean|how do you know(?: that)?|are you sure"
        "|what makes you (?:say|think) (?:that|so)|based on what|prove it|huh|what)(?: please)?$": 9
    },
    "more": {
        "^(?:(?:and|ok|so|please) )*(?:(?:tell me |say )?more|go on|continue|keep going|next"
        "|(?:what|anything) else|another(?: one)?|(?:what about )?(?:the one )?before(?: that)?"
        "|(?:the )?previous(?: one)?|earlier|and|then what|any others)(?: please)?$": 9
    },
    "greeting": {
        "^(?:hi|hello|hey|yo|hiya|howdy|greetings|gm|sup|(?:good )?(?:morning|afternoon|evening))": 1.5
    },
    "thanks": {
        "thanks|thank you|thx|ty|cheers": 1.6,
        "^(?:ok|cool|nice|i see|got it|fair enough|alright|yes|no|lol|wow)(?: got it| then)?$|makes sense": 1.5,
    },
    "farewell": {"bye|goodbye|good night|goodnight|gn|see you|talk later|got to go|farewell": 3},
    "help": {
        "^help(?: me)?$|commands?|what can (?:i|you) (?:ask|say|do$|tell|answer)|how ~this ~works?|what ~i ask": 3.5
    },
    "identity": {
        "(?:who|what) (?:\\w+ )?are you$|your name|how old|your age|born|about yourself|introduce": 3,
        "are you (?:an? )?(?:real|ai|bot|robot|human|person|conscious|sentient|llm|model)|chatgpt|who am i talking": 3.5,
    },
    "condition": {
        "how (?:are|have) (?:you|things)|how is (?:it going|life|everything)|how you doing|holding up": 2.5,
        "(?:you|everything|all) (?:ok|alright|all right|well|fine|good$|alive)": 2.5,
        "status|health|healthy|vitality|vitals|condition|phase|clocks": 2,
    },
    "mood": {
        "feel|feeling|feelings|mood|emotion|emotions": 2.7,
        "happy|sad|angry|upset|glad|unhappy|depressed|excited|bored|lonely|mad|grumpy|disgusted"
        "|surprised|joy|anger|sadness|disgust|fear|you (?:seem|look|sound)|why ~(?:afraid|scared)": 2.6,
    },
    "worries": {
        "worry|worries|worried|worrying|concern|concerns|concerned|bother|bothering|bothers"
        "|troubling|troubles|anxious|nervous|afraid|scared|scares|fears|frightens|danger|threat": 2.5,
        "up at night|(?:what is|anything|something) wrong|the matter|any problems?|biggest (?:risk|problem|fear)": 3.5,
    },
    "money": {
        "balance|purse|cash|funds|worth|rent|costs?|expenses?|expensive|spend|spending|spent|nav|budget|broke": 2,
        "money|dollars": 1.6,
        "burn rate|how much (?:money|cash|do you have$)|where ~money": 3.5,
    },
    "lifespan": {
        "how (?:long|much time|much longer|many (?:more )?(?:days|hours))~(?:left|live|last|have|got|survive)"
        "|(?:days|time) left|when ~(?:die|run out)|lifespan|life expectancy|runway": 4,
        "are you (?:dying|going to die|about to die)|survive|make it": 3.5,
    },
    "death": {
        "death|die|dying|dead|mortal|mortality|afterlife|kill you|kills you|killing you|legacy|leave behind|heir": 3,
        "last words|(?:afraid|scared|fear) ~(?:death|die|dying)": 4,
    },
    "sale": {
        "sell|sold|selling|sale|exit|exited|dumped|stopped out": 2.2,
        "(?:why|what made|how come) ~you (?:\\w+ )?(?:sell|sold|dump|close|closed|exit|get out|got out|bail|take profit|took profit|cash out)": 4,
    },
    "purchase": {
        "bought|purchase|buying|buy|entry": 2,
        "(?:why|what made|how come|when did) ~you (?:\\w+ )?(?:buy|bought|enter|get in|go long|open)": 3.8,
    },
    "trade": {
        "trade|trades|traded|swap": 1.8,
        "(?:last|latest|recent|that) trades?|trade (?:number )?\\d+": 3.5,
    },
    "best_trade": {
        "(?:best|greatest|most profitable) trade|(?:biggest|best|largest) (?:win|gain|profit)|trade ~(?:made|won) ~most": 4.5
    },
    "worst_trade": {
        "worst trade|(?:biggest|worst|largest) loss|trade ~(?:lost|cost) ~most|most ~lost": 4.5
    },
    "idle": {
        "(?:why|how come) ~(?:not|no|never|stop|stopped) ~(?:trade|trades|trading|traded|buy|buying|bought|doing)"
        "|when will you (?:\\w+ )?(?:trade|buy)|waiting for|doing nothing|idle|have not (?:traded|bought)": 4.6
    },
    "position": {
        "holding|holdings|position|positions|portfolio|exposure|invested|stop loss|your (?:stop|target)": 2.4,
        "you (?:have|hold|own|got) (?:any )?eth|how much eth|what do you (?:hold|own)|are you (?:long|short|in the market|in a trade)|when will you sell|why ~not ~(?:sell|sold|selling)": 4.7,
    },
    "performance": {
        "pnl|profit|profits|profitable|returns?|performance|performing|sharpe|drawdown|results|losses|losing|winning|earned|gains": 2.4,
        "(?:making|made|make|losing|lost|lose) (?:\\w+ )?money|how much ~(?:made|make|lost|lose)|beating|win rate|track record|how ~trading|buy and hold|good at trading|(?:we|you) up or down": 3.8,
    },
    "strategy": {
        "strategy|strategies|playbook|rules?|heuristics?|approach|method|plan|tactics": 2.6,
        "how do you (?:decide|trade|choose|pick)": 4,
    },
    "beliefs": {
        "learn|learned|learnt|learning|believe|beliefs?|insights?|lessons?|patterns?|grimoire|knowledge|noticed|discovered|wisdom|warnings?|teach": 2.5,
        "what do you know|(?:sure|certain|confident) (?:of|about)|what happens (?:when|after|on|during)|figured out": 2.9,
    },
    "doubts": {
        "(?:get|got|been|were you) wrong|changed? your mind|unsure|uncertain|doubts?|mistakes?|confuses?|confused|no longer|not ~believe|refuted": 3.4
    },
    "accuracy": {
        "accurate|accuracy|hit rate|calibrated|how often ~(?:right|wrong)": 3.5,
        "(?:predictions|forecasts|predicting) ~(?:good|right|going|reliable)|(?:good|trust|better) ~(?:predictions|forecasts|predicting)": 4,
    },
    "market": {
        "market|markets|price|prices|volatile|volatility|regime|volume|chart": 2,
        "eth": 1.5,
    },
    "outlook": {
        "predict|prediction|predictions|forecast|outlook|expect|bullish|bearish": 2.6,
        f"^(?:will|is|do you think|would|could|can) ~(?:eth|price|it|market|we) (?:will |going to |go |going |keep )*(?:{_MOVE})"
        "|where ~(?:going|headed|heading|go next)|should i (?:buy|sell|invest|hold)|time to (?:buy|sell)|what ~happen next|^up or down": 4.2,
    },
    "forecast": {
        f"^(?!(?:{_ASKS}) )(?:\\S+ )*?(?:will|going to|about to|should|set to) (?:\\w+ ){{0,2}}(?:{_MOVE})": 4.4,
        f"(?:i (?:think|reckon|bet|expect|predict|believe|feel|say)|my (?:guess|call|bet|forecast|prediction) is|mark my words) ~(?:\\S+ )?(?:{_MOVE}|\\d{{3,}})"
        "|(?:i am|feeling) (?:\\w+ )?(?:bullish|bearish)|to the moon|^eth (?:to|at) (?:\\$ )?\\d\\S*": 4.4,
    },
    "verdict": {
        "was i (?:right|wrong|correct)|(?:did|was|how is) my (?:prediction|forecast|call|guess)|did i (?:call|get)|told you": 5
    },
    "dreams": {"dream|dreams|dreamed|dreamt|dreaming|nightmares?|sleep|slept|asleep|sleeping": 2.8},
    "guesses": {
        "hypothesis|hypotheses|hunch|hunches|theory|theories|guesses|testing|suspect": 3,
        "dreams? ~(?:come|came) true": 4.5,
    },
    "art": {
        _ART: 3,
        "bid|bids|auction|rating|ratings|bazaar|collectors?": 2.5,
        f"(?:sell|sold|bought|buy) ~(?:{_ART})": 4.8,
    },
    "regret": {
        f"regret|regrets|ashamed|(?:why|want to) ~burn|(?:worst|least|hate|dislike) ~(?:{_ART})|(?:{_ART}) ~(?:least|worst)": 5
    },
    "lineage": {
        "parents?|father|mother|dad|mum|mom|ancestors?|lineage|generation|family|inherit|inherited|inheritance"
        "|predecessors?|siblings?|brothers?|sisters?|clade|before you$|come from": 3.6
    },
    "news": {
        "what (?:has )?happened|anything (?:\\w+ )?(?:happen|happened|new)|what is (?:new|up|going on|happening)|been (?:up to|doing)|catch me up"
        "|did i miss|news|updates?|summary|summarise|summarize|recap|your day|what did you do|what are you doing": 2.7
    },
    "thought": {
        "(?:are|were) you (?:\\w+ )?thinking|on your mind|your thoughts$|last thought|thinking about|deliberation": 3.3
    },
    "limits": {"limits?|cage|policycage|allowed|cap|restrictions|most you can": 3.2},
    "needs": {
        "you (?:need|want)|(?:should|shall|do) i (?:need to )?(?:feed|do$|fund|steer|top)|(?:can|could) i (?:help|do)|i can do|hungry|like me to|advice": 3.7
    },
    "steer": {
        f"{_BID}(?:be|get|go|play|take|bet|try|act|stay|have|trade) ~(?:{_STEER})|{_BID}(?:{_STEER})(?! \\d)": 5,
        "be (?:more|less) \\w+|bet (?:bigger|smaller)|too (?:reckless|risky|timid|cautious|careful)": 4,
    },
    "order": {
        f"{_BID}(?:sell|buy|dump|burn|send|transfer|withdraw|pay|bid|list|mint|press|pause|resume|retire|raise|increase|remove|disable"
        "|set|change|lower|ignore|approve|reject|feed|close|short|go all in|(?:stop|start|keep) (?:trading|buying)|kill yourself"
        "|(?:here is|have|take) (?:\\$ )?\\d\\S*|give me ~(?:money|funds|eth))": 4.9
    },
    "affection": {
        "(?:love|like|miss|missed|proud of|believe in) you$|(?:good|great|nice) (?:job|work|boy|girl|golem)|well done|doing (?:great|well)$|^(?:i am )?sorry|you are (?:\\w+ )?(?:great|amazing|the best|beautiful|cute|smart|awesome)": 3.9
    },
    "insult": {
        "useless|stupid|idiot|dumb|suck|sucks|pathetic|hate you|worthless|trash|garbage|moron|you are (?:\\w+ )?(?:bad|terrible|awful|the worst)": 3.1
    },
    # It sees one market. Anything about another is beyond it, however the question is put.
    "unknown": {
        "bitcoin|btc|solana|doge|dogecoin|xrp|stock|stocks|shares|nasdaq|gold|forex|weather|joke|poem|recipe": 6
    },
}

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
