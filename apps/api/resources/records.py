from apps.api.operations import of_own_golem
from apps.api.routing import Resource
from apps.golems.lookups import dreams, grimoire, money, positions

resource = Resource("Records", "What a Golem of yours holds, has done, believes and has dreamed.")

for path, lookup in {
    "positions": positions.get_positions,
    "trades": positions.list_trades,
    "ranges": positions.list_ranges,
    "choices": positions.list_choices,
    "money": money.get_money,
    "grimoire": grimoire.list_grimoire,
    "grimoire/{entry_id}": grimoire.get_entry,
    "dreams": dreams.list_dreams,
    "dreams/{dream_id}": dreams.get_dream,
}.items():
    resource.reads(f"/golems/{{golem_id}}/{path}")(of_own_golem(lookup))  # type: ignore[arg-type]
