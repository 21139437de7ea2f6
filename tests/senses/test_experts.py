import msgspec
import numpy as np
import pytest

from plainsense.senses.experts import Expert, Instance, train_expert
from plainsense.senses.features import POOL

FILLERS = ["red", "old", "new", "big", "odd", "wet", "dry"]


def best(expert, *arguments):
    votes = expert.votes(*arguments)
    assert sum(votes.values()) == pytest.approx(1)
    return max(votes, key=votes.get)


def test_it_selects_the_one_feature_that_tells_the_senses_apart(use):
    forms = {"Chair": "a person", "chair": "a seat"}
    instances = [Instance(use(f"{word}/JJ *{form}/NN"), [forms[form]]) for form in forms for word in FILLERS * 2]
    expert = train_expert(instances)
    assert (expert.features, expert.accuracy) == (["CW"], 1)
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(expert), type=Expert)
    assert [best(stored, use(f"tall/JJ *{form}/NN")) for form in forms] == [*forms.values()]


def test_a_distant_keyword_is_found(use):
    def sentence(keyword, word):
        return use(f"{keyword}/NN {word}/JJ {'so/RB ' * 9}*bank/NN")

    instances = [Instance(sentence(key, word), [key.upper()]) for key in ("river", "money") for word in FILLERS * 2]
    expert = train_expert(instances)
    assert expert.features[0] == "SK"
    assert best(expert, sentence("money", "tall")) == "MONEY"


def test_the_vector_is_selected_where_the_words_say_nothing(use):
    same, axes = use("the/DT *bank/NN"), np.eye(2, dtype=np.float32)
    expert = train_expert([Instance(same, [str(at % 2)], axes[at % 2]) for at in range(22)])
    assert expert.features == ["VEC"]
    assert [best(expert, same, axis) for axis in axes] == ["0", "1"]


def test_with_nothing_to_select_it_answers_with_the_commonest_sense(use):
    same = use("the/DT *bank/NN")
    assert best(train_expert([Instance(same, [sense]) for sense in "abbbbbb"]), same) == "b"
    assert best(train_expert([Instance(same, ["a"])]), same) == "a"


@pytest.mark.parametrize(
    ("feature", "value"),
    [("NB", "crew"), ("NA", "valve"), ("HNP", "stem"), ("VB", "open"), ("VA", "vent"), ("PA", "to"), ("B", "the main")],
)
def test_the_pool(use, feature, value):
    main = use("crews/NNS opened/VBD the/DT *main/JJ valve/NN stem/NN to/TO vent/VB")
    assert value in POOL[feature].values(main)
