from apps.golems.mind.protocol.records import Decision
from apps.golems.models import Record
from tests.portal.helpers import act


def test_a_decision_takes_one_answer_from_its_owner(people):
    asked = Decision(
        id=1, at=0, action="resume_trading", question="May I?", evidence="Calm.", expires_at=9
    )
    Record.objects.create(
        golem=people.golem, kind=asked.kind, number=1, at=0, data=asked.model_dump()
    )

    assert "May I?" in people.owner.get("/decisions/").text
    assert "May I?" not in people.stranger.get("/decisions/").text
    assert "no such question" in act(people, "decisions:decide", 2, answer="approve").text
    act(people, "decisions:decide", 1, answer="reject")
    assert (
        "answered that request already" in act(people, "decisions:decide", 1, answer="approve").text
    )
    assert people.golem.inbox.get().letter.approve is False
