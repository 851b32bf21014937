"""The life of a Golem: plain Python, with no I/O and no wall clock.

    state, outcome = born(birth, history)             # history: WARMUP_SECONDS of candles
    for outcome in live(state, candles, deliveries):  # candles that close after state.seen_until
        ...                                           # store events, postings, records, intents
    blob = dump_state(state)
    state = load_state(blob, read_entries)            # read_entries(): every Entry that is `kept`

`vitals(state)` sums it up for pages and `moment(state)` for the sound engine. Records are in
`records`, letters in `letters`, intents in `intents` and events in `events`.
"""

from apps.golems.mind.digest import RULES
from apps.golems.mind.heartbeat import Observation, observe, tick
from apps.golems.mind.learning.grimoire import effective_confidence
from apps.golems.mind.life import born, live
from apps.golems.mind.perception.senses import WARMUP_SECONDS
from apps.golems.mind.protocol import events, intents, letters, records
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.config_file import config_to_toml, parse_config
from apps.golems.mind.protocol.cortex import Moment
from apps.golems.mind.protocol.intents import INTENT, Intent, Mint
from apps.golems.mind.protocol.legacy import Birth, Bloodstain, Inheritance, Lore, Testament
from apps.golems.mind.protocol.letters import LETTER, Delivery, Letter, Minted, MintFailed
from apps.golems.mind.protocol.outcome import Outcome, Posting
from apps.golems.mind.protocol.vitals import Vitals
from apps.golems.mind.state import State
from apps.golems.mind.state_views import ledger_balances, moment, vitals
from apps.golems.mind.storage import dump_state, load_state

RECORD_TYPES: dict[str, type[records.Record]] = {
    shape.kind: shape for shape in records.Record.__subclasses__()
}

__all__ = [
    "INTENT",
    "LETTER",
    "RECORD_TYPES",
    "RULES",
    "WARMUP_SECONDS",
    "Birth",
    "Bloodstain",
    "Config",
    "Delivery",
    "Inheritance",
    "Intent",
    "Letter",
    "Lore",
    "Mint",
    "MintFailed",
    "Minted",
    "Moment",
    "Observation",
    "Outcome",
    "Posting",
    "State",
    "Testament",
    "Vitals",
    "born",
    "config_to_toml",
    "dump_state",
    "effective_confidence",
    "events",
    "intents",
    "ledger_balances",
    "letters",
    "live",
    "load_state",
    "moment",
    "observe",
    "parse_config",
    "records",
    "tick",
    "vitals",
]
