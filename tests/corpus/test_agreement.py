import pytest

from drafts import reading
from plainsense.corpus.agreement import agreements, is_disputed
from plainsense.examples.records import Answer


def senses(annotator, labels):
    return [
        reading(
            f"Remove the cover with the red screws {at}.",
            annotator=annotator,
            kind="sense",
            word="with.n",
            answer=Answer("sense", sense=label),
        )
        for at, label in enumerate(labels)
        if label != "."
    ]


def test_two_annotators_get_the_textbook_kappa():
    one, other = "y" * 25 + "n" * 25, "y" * 20 + "n" * 5 + "y" * 10 + "n" * 15
    sense, attachment = agreements(senses("a", one) + senses("b", other))
    assert (sense.items, sense.observed, sense.kappa) == (50, pytest.approx(0.7), pytest.approx(0.4))
    assert (attachment.items, attachment.kappa, attachment.alpha) == (0, None, None)


def test_alpha_with_missing_answers_is_that_of_krippendorffs_example():
    table = {"a": "123321412...", "b": "1233224125.3", "c": ".3332342251.", "d": "12332441251."}
    everyone, *pairs, _ = agreements([record for who, labels in table.items() for record in senses(who, labels)])
    assert (everyone.annotators, len(pairs)) == (("a", "b", "c", "d"), 6)
    assert everyone.alpha == pytest.approx(0.743, abs=0.001)


def test_one_label_for_everything_leaves_the_coefficients_undefined():
    sense, _ = agreements(senses("a", "yy") + senses("b", "yy"))
    assert (sense.observed, sense.kappa, sense.alpha) == (1, None, None)


def test_an_adjudication_ends_the_dispute_and_changes_no_figure():
    records = [reading(annotator="a"), reading(annotator="b", head=(0, 6))]
    settled = [*records, reading(annotator="b", kind="adjudication")]
    assert is_disputed(records) and not is_disputed(settled)
    assert [*agreements(settled)] == [*agreements(records)]


def test_only_a_persons_latest_answer_counts():
    assert not is_disputed([reading(annotator="a"), reading(annotator="b", head=(0, 6)), reading(annotator="b")])
