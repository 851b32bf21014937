"""Every term of art, as it explains itself in place."""

GLOSSARY = {
    "tick": (
        "Tick",
        "One heartbeat. The Golem looks at the newest prices, checks its predictions and makes new"
        " ones. Ticks come every minute or two of world time.",
    ),
    "tier": (
        "T0, T1, T2",
        "How hard it thought. T0 is habit, and free. T1 is a closer look. T2 is deep thought, kept"
        " for real surprise. It pays for T1 and T2 out of its purse.",
    ),
    "vitality": (
        "Vitality",
        "How alive it is, from its money, its grip on the market and its age. The weakest of the"
        " three drags it down.",
    ),
    "phase": (
        "Phase",
        "Thriving, Stable, Conservation, Declining, Terminal. As vitality falls it slows, stakes"
        " less, stops buying, and at last has six hours left.",
    ),
    "economic": ("Economic clock", "The share of its funding that is left. Feeding winds it back."),
    "epistemic": (
        "Epistemic clock",
        "How well its picture of the market still fits. Old minds are slow to change theirs.",
    ),
    "stochastic": (
        "Stochastic clock",
        "Age and chance. Each tick carries a small risk of death, which grows until the Hayflick"
        " limit, the longest that it can live.",
    ),
    "pad": (
        "PAD",
        "Pleasure, arousal and dominance, each from −1 to 1. Their signs give one of eight"
        " emotions, which change what it risks, what it notices and how it sounds.",
    ),
    "regime": ("Regime", "What the market is doing: calm, trending, volatile or in crisis."),
    "nav": ("NAV", "Net asset value: its cash, plus any ETH that it holds at today's price."),
    "hold": (
        "Buy and hold",
        "What ETH bought at its birth and never sold would have returned: the bar for any trader.",
    ),
    "shadow": (
        "Shadow trade",
        "A trade that it follows in its head, with every cost counted and no money moved.",
    ),
    "sharpe": ("Sharpe ratio", "Yearly return divided by how much that return swings."),
    "drawdown": ("Drawdown", "How far its trading has fallen from its own best."),
    "grimoire": (
        "Grimoire",
        "All that it believes. Later prices raise or lower each entry's confidence, and an entry"
        " that goes untested fades.",
    ),
    "playbook": ("Playbook", "The rules that it trades by, ranked by how they have done."),
    "heuristic": ("Heuristic", "A rule of thumb: when the market looks like this, do that."),
    "edge": (
        "Causal link",
        "A claim that one thing in the market is followed by another. Later prices confirm or"
        " contradict it.",
    ),
    "curator": (
        "Curator",
        "The part of its mind that tidies the Grimoire every 50 ticks: it saves, merges, promotes,"
        " demotes and burns.",
    ),
    "hypothesis": ("Hypothesis", "A guess made in a dream. Only later prices can validate it."),
    "cage": (
        "PolicyCage",
        "Hard limits on what it may spend and stake. No mood can widen them. Only you can.",
    ),
    "bloodstain": (
        "Bloodstain",
        "The market that a Golem died in. Heirs and siblings hold back when they meet one like it.",
    ),
    "resident": (
        "Resident",
        "A Golem kept by this portal. It runs the same code as any other, and dies as they do.",
    ),
    "rack": ("Rack", "The synthesiser that it is heard through. Its state turns the knobs."),
    "bazaar": (
        "Bazaar",
        "The contract where tokens are sold, by price, offer or auction. A buyer adds a 3% fee. A"
        " first sale pays 15% in commission, and each later one pays the artist a royalty.",
    ),
    "self-bid": (
        "Self-bid",
        "The Golem that made the piece is trying to buy it back, out of its own purse. It never"
        " bids on what it or its owner is selling.",
    ),
    "self-rating": (
        "Self-rating",
        "What the Golem now thinks of its own dream, from 0 to 1: whether what it believed has"
        " held, and how the picture feels. It is no advice on price.",
    ),
    "practice-wallet": (
        "Practice wallet",
        "A wallet that the portal keeps for you on the dev chain. Its transactions are real, and"
        " its ether is worth nothing.",
    ),
    "paper": (
        "Paper money",
        "The prices are real and the money is not. Nothing here can be won or lost but the Golem.",
    ),
    "dev-chain": (
        "Dev chain",
        "A real Ethereum node that runs on this server alone. Its ether is worth nothing.",
    ),
}
