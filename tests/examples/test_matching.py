"""The SENA paper's worked examples, on bases of our own."""

from drafts import tree
from plainsense.attachments.cascade import cascade
from plainsense.attachments.evidence import Question, gather
from plainsense.attachments.sites import possible_heads, sites
from plainsense.engine.parsing import shared_parser
from plainsense.examples.base import Base, Dependency
from plainsense.examples.dependencies import Tally, role_of
from plainsense.examples.interchangeable import interchangeables
from plainsense.examples.knowledge import Knowledge
from plainsense.syntax.sentences import Sentence

S1 = "The system can store a new program in the repository."
S2 = "Insert the correct printer driver floppette in the floppette drive."


def base(name, *rows):
    return Base.of(name, (Dependency(*row.split()[:3], float(row.split()[3])) for row in rows))


def decide(text, manuals, learned=None):
    knowledge = Knowledge((), learned)
    knowledge.shipped = [manuals]
    parse = shared_parser().parse(Sentence.of(text))
    site = sites(parse)[-1]
    heads = possible_heads(parse, site)
    place, kind = cascade(gather(Question.of(parse, site, heads, knowledge)))
    return parse.lower[heads[place]], kind


def test_s1_by_exact_match():
    assert decide(S1, base("manuals", "store.v in repository.n 1", "program.n in profile.n 5")) == ("store", "examples")


def test_s1_by_best_match_through_a_synonym():
    assert decide(S1, base("manuals", "store.v in depository.n 1", "program.n in profile.n 5")) == ("store", "examples")


def test_s1_with_no_example_falls_to_the_innermost_head():
    assert decide(S1, base("manuals")) == ("program", "heuristics")


def test_an_unknown_word_borrows_from_one_that_is_used_alike():
    manuals = base("manuals", "insert.v theme disk.n 2", "format.v theme disk.n 3", "copy.v to disk.n 4")
    learned = base("learned", "insert.v theme floppette.n 2", "format.v theme floppette.n 1")
    text = "Copy the report to the floppette."
    assert decide(text, manuals)[1] != "examples"
    assert decide(text, manuals, learned) == ("copy", "examples")


def test_s2_by_an_acquired_dependency():
    learned = base("learned", "insert.v in drive.n 1.5", "floppette.n in drive.n 0.3")
    assert decide(S2, base("manuals"), learned) == ("insert", "examples")


def test_a_checked_base_comes_before_the_acquired_one():
    learned = base("learned", "program.n in repository.n 50")
    assert decide(S1, base("manuals", "store.v in repository.n 1"), learned) == ("store", "examples")


def test_the_filter_drops_dependencies_that_anything_has():
    known = base("manuals", "create.v theme file.n 90", "create.v theme view.n 40", "insert.v theme disk.n 2")
    own = base("learned", "create.v theme diskette.n 8", "insert.v theme diskette.n 2")
    assert [*interchangeables("diskette.n", [own], [known], too_general=1e9)] == ["file.n", "view.n", "disk.n"]
    assert [*interchangeables("diskette.n", [own], [known])] == ["disk.n"]


def test_conjuncts_are_interchangeable_both_ways():
    own = base("learned", "server.n and requester.n 1")
    assert [*interchangeables("requester.n", [own], [own])] == ["server.n"]
    assert [*interchangeables("server.n", [own], [own])] == ["requester.n"]


def test_roles_come_from_the_preposition_and_its_object():
    cases = [("in", "morning.n"), ("in", "drawer.n"), ("into", "slot.n"), ("from", "disk.n"), ("with", "wrench.n")]
    assert [role_of(*case) for case in cases] == ["time", "place", "goal", "source", "means"]


def test_preferences_are_stored_in_place_of_frequencies():
    tally = Tally()
    parsed = tree("Store/VERB/VB/0/root programs/NOUN/NNS/1/obj in/ADP/IN/4/case folders/NOUN/NNS/1/obl")
    tally.add(parsed, {3: {0: 0.75, 1: 0.25}}, {0: "store.v.a"})
    assert {each for each in tally.dependencies(0) if each.modifier} == {
        Dependency("store.v", "theme", "program.n", 1, "theme", "store.v.a"),
        Dependency("store.v", "in", "folder.n", 0.75, "place", "store.v.a"),
        Dependency("program.n", "in", "folder.n", 0.25, "place"),
    }
