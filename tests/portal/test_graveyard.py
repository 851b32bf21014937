from tests.fixtures.golems import hatch, person, retire
from tests.portal.helpers import change, text_of


def test_graves_sort_three_ways_and_a_sharpe_needs_its_owners_leave(people):
    other = person("other")
    graves = {"Ember": people.golem, "Shy": hatch("Shy", other), "Bold": hatch("Bold", other)}
    for golem in graves.values():
        assert retire(golem).final_age > 0
    change(graves["Ember"], final_sharpe=2, final_age=10**6)
    change(graves["Shy"], final_sharpe=3)
    change(graves["Bold"], final_sharpe=1, shares_leaderboards=True)

    def names(client, **query):
        return [each.name for each in client.get("/graveyard/", query).context["graves"]]

    assert names(people.owner) == ["Ember"]
    assert names(people.visitor, order="\x00", whose="mine", page="x") == ["Bold", "Shy", "Ember"]
    assert names(people.visitor, order="lifespan") == ["Ember", "Bold", "Shy"]
    assert names(people.owner, order="sharpe", whose="all") == ["Ember", "Bold", "Shy"]
    shown = text_of(people.visitor, "graveyard:index", order="sharpe")
    assert ("+1.0 ±" in shown, "+3.0 ±" in shown) == (True, False)

    change(graves["Bold"], final_sharpe=9)  # from an hour, which says less than 2 from 12 days
    assert names(people.owner, order="sharpe", whose="all") == ["Ember", "Bold", "Shy"]
