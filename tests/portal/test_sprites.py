from tests.fixtures.golems import hatch
from tests.portal.helpers import change, text_of


def test_the_collection_is_its_owners_and_shows_the_odds(people):
    change(hatch("Prize", people.golem.owner), rarity="legendary")
    change(people.golem, rarity="epic")
    page = text_of(people.owner, "sprites:index")

    assert page.index("Prize") < page.index("Ember")
    assert "60%" in page
    assert "streak is 0" in page
    assert "Prize" not in text_of(people.stranger, "sprites:index")
    assert people.visitor.get("/sprites/").status_code == 302
