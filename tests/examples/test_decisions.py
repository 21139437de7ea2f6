from drafts import reading
from plainsense.examples.decisions import Decisions
from plainsense.examples.knowledge import Knowledge

VERB, NOUN = (0, 6), (11, 16)


def final(records, me=None, document=None):
    decisions = Decisions(me)
    decisions.update(records)
    return decisions.final(*records[0].key, document)


def test_the_majority_of_peoples_latest_answers_wins():
    votes = [("a", VERB), ("a", VERB), ("a", NOUN), ("b", NOUN), ("c", VERB)]
    assert final([reading(annotator=who, head=head) for who, head in votes]).answer.head == NOUN


def test_ones_own_latest_beats_the_majority():
    records = [reading(annotator=who, head=head) for who, head in [("a", NOUN), ("a", VERB), ("b", NOUN), ("c", NOUN)]]
    assert final(records, me="a") == records[1]


def test_an_adjudication_beats_ones_own():
    records = [reading(annotator="b", kind="adjudication"), reading(annotator="a", head=VERB)]
    assert final(records, me="a") == records[0]


def test_the_same_document_beats_an_adjudication_elsewhere():
    records = [reading(document="here.md", head=VERB), reading(document="there.md", kind="adjudication")]
    assert final(records, document="here.md") == records[0]


def test_only_a_quick_fix_quiets_the_same_construction():
    for origin in ("quick-fix", "rewrite", "annotation", "import"):
        knowledge = Knowledge(())
        knowledge.update([reading(origin=origin)])
        assert knowledge.is_quieted("with", "screw.n", ["remove.v", "cover.n"]) == (origin == "quick-fix")
        assert not knowledge.is_quieted("with", "handle.n", ["remove.v", "cover.n"])


def test_another_annotator_learns_from_their_own_records():
    knowledge = Knowledge(())
    records = [reading(annotator="a", head=VERB, origin="annotation"), reading(annotator="b", origin="quick-fix")]
    knowledge.update(records)
    for annotator, record in zip("ab", records, strict=True):
        knowledge.prefer(annotator)
        assert knowledge.phrases("with", "screw.n") == [record]
        assert knowledge.is_quieted("with", "screw.n", ["remove.v", "cover.n"]) == (annotator == "b")
