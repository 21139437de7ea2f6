import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainsense.syntax.sentences import Sentence, split_sentences


def texts(text):
    return [sentence.text for _, sentence in split_sentences(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Use a solvent, e.g. Acetone, on the tray.",
        "Version 2.4.1 reads /etc/pump.conf and ~/.pumprc at start.",
        "See Fig. 3 for the approx. size.",
        "Pass --dry-run to pump.start() first.",
        "Set the gap to 0.25 mm (see No. 4).",
        "Wait 5 min. and try again.",
        "1. Remove the cover",
        "A heading with no full stop",
    ],
)
def test_one_sentence(text):
    assert texts(text) == [text]


@pytest.mark.parametrize(
    "parts",
    [
        ["Wait 5 ms.", "Then press Start."],
        ["Edit pump.conf.", "Restart the pump."],
        ["Is it on?", "Check the lamp."],
        ["Press “Stop.”", "The pump halts."],
        ["Clean the belts, pulleys, etc.", "Dry them."],
        ["Turn it off.", "npm restarts it."],
        ["Open the app.", "macOS asks first."],
        ["Install the package.", "pumpd starts by itself."],
    ],
)
def test_several_sentences(parts):
    assert texts(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "code", ["--force", "/usr/bin/env", "C:\\Temp\\a.txt", "max_speed", "Ctrl+Shift+Tab", "https://example.org/a?b=1"]
)
def test_code_is_one_token(code):
    sentence = Sentence.of(f"Type {code}, then wait.")
    assert [sentence.text[start:end] for start, end in sentence.atoms] == [code]


@given(
    st.text() | st.lists(st.sampled_from(["a", "Go", ".", " ", "e.g.", "-x", "/p", "'s", ")", "1.5", "“"])).map("".join)
)
def test_tokens_cover_the_text_exactly(text):
    found = [
        (offset + start, offset + end, sentence.text[start:end])
        for offset, sentence in split_sentences(text)
        for start, end, _ in sentence.spans
    ]
    assert all(text[start:end] == word for start, end, word in found)
    assert "".join(word for *_, word in found) == "".join(text.split())
