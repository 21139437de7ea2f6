import pytest

from plainsense.engine.parsing import shared_parser
from plainsense.lexicon.glossary import Glossary
from plainsense.senses.words import content_words
from plainsense.syntax.sentences import Sentence


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("Turn the light off.", ["turn_off.v", "light.n"]),
        ("Replace the circuit breakers.", ["replace.v", "circuit_breaker.n"]),
        ("Ask Mr. Baker about the glorbix.", ["ask.v"]),
        ("Run make_all() and --help.", ["run.v"]),
        ("Connect the TX wire to the CAN bus.", ["connect.v", "tx.n", "wire.n", "bus.n"]),
        ("Clean the IR lens.", ["clean.v", "lens.n"]),
        ("Replace the CPU.", ["replace.v", "cpu.n"]),
        (
            "Set the valve according to the table in order to save water.",
            ["set.v", "valve.n", "table.n", "save.v", "water.n"],
        ),
        ("Clean the belt as well as the fan.", ["clean.v", "belt.n", "fan.n"]),
        ("The troubleshooting takes an hour.", ["troubleshoot.v", "take.v", "hour.n"]),
    ],
)
def test_compounds_are_words_and_names_code_and_unknown_words_are_not(text, keys):
    assert [word.key for word in content_words(shared_parser().parse(Sentence.of(text)), Glossary())] == keys
