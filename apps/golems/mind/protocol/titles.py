"""A dream token's title. It is public, so it tells only how the Golem felt, and at what hour."""

from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE

_IMAGES = {
    "joy": (
        "Bright water, Larks, An open gate, Sparks, A field in flower, Bells, Gold leaf,"
        " A fair wind, Swifts, Warm stone, Kites"
    ),
    "trust": (
        "Still water, A harbour, Deep roots, A known road, An anchor, Slow breath, Level ground,"
        " A lit window, An orchard, A long keel, Moss"
    ),
    "fear": (
        "Thin ice, A narrow stair, Footsteps, A fraying rope, Dark water, Held breath,"
        " A cliff path, Moths, A loose shutter, Undertow, A guttering lamp"
    ),
    "surprise": (
        "Lightning, A flock rising, A struck match, Hail, A door ajar, A comet, A dropped glass,"
        " Sudden snow, A hare, A strange shore, An echo"
    ),
    "sadness": (
        "Low tide, An empty nest, Grey rain, Cold ash, A far bell, Fallen leaves, A shut house,"
        " Willows, A dry well, Driftwood, A last ferry"
    ),
    "disgust": (
        "Rust, Stale air, Bitter rind, Silt, A tarnished cup, Wormwood, Standing water,"
        " Soot, Spoiled fruit, Brine, A cracked glaze"
    ),
    "anger": (
        "Hot iron, Thorns, A gale, Flint, Breakers, A brush fire, Wasps,"
        " A slammed door, Thunder, Red dust, An anvil"
    ),
    "anticipation": (
        "A drawn bow, Seeds, A far sail, Gathering cloud, A threshold, An unopened letter, Buds,"
        " A lookout, A turning tide, Kindling, Distant drums"
    ),
}
# Three hours each, from midnight UTC.
_HOURS = (
    "after midnight",
    "before dawn",
    "at first light",
    "in the morning",
    "at noon",
    "in the afternoon",
    "at dusk",
    "by night",
)


def title_of(dream_id: int, emotion: str, at: int) -> str:
    images = _IMAGES[emotion].split(",")
    image = images[(dream_id + at // MINUTE) % len(images)].strip()
    return f"{image} {_HOURS[at % DAY // (3 * HOUR)]}"


def tells_only_a_feeling(title: str) -> bool:
    """False for a title of the first release, which named a dream after its findings."""
    return title.endswith(_HOURS)
