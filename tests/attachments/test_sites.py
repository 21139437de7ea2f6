import pytest

from drafts import tree
from plainsense.attachments.sites import possible_heads, sites

OPENING = "Check/VERB/VB/0/root seals/NOUN/NNS/1/obj on/ADP/IN/4/case pumps/NOUN/NNS/2/nmod "


@pytest.mark.parametrize(
    ("rest", "kind", "link", "phrase"),
    [
        ("with/ADP/IN/6/case care/NOUN/NN/1/obl", "preposition", "with", "with care"),
        ("by/SCONJ/IN/6/mark looking/VERB/VBG/1/advcl", "preposition", "by+", "by looking"),
        ("to/PART/TO/6/mark learn/VERB/VB/1/advcl", "infinitive", "to+", "to learn"),
        ("that/PRON/WDT/6/nsubj leak/VERB/VBP/4/acl:relcl", "relative", "that+", "that leak"),
        ("using/VERB/VBG/1/advcl dye/NOUN/NN/5/obj", "participle", "using+", "using dye"),
        ("when/ADV/WRB/6/advmod starting/VERB/VBG/1/advcl", "participle", "-ing+", "when starting"),
        (",/PUNCT/,/6/punct fitted/VERB/VBN/4/acl ./PUNCT/./1/punct", "participle", "-ed+", "fitted"),
    ],
)
def test_each_kind_of_phrase_can_hang_from_all_three_heads(rest, kind, link, phrase):
    parsed = tree(OPENING + rest)
    site = sites(parsed)[-1]
    assert (site.kind, site.link, parsed.text(site.first, site.last)) == (kind, link, phrase)
    assert [parsed.words[head] for head in possible_heads(parsed, site)] == ["pumps", "seals", "Check"]


def test_a_head_that_would_cross_another_dependency_is_not_possible():
    parsed = tree(OPENING.replace("2/nmod", "1/obl") + "with/ADP/IN/6/case care/NOUN/NN/1/obl")
    assert [parsed.words[head] for head in possible_heads(parsed, sites(parsed)[-1])] == ["pumps", "Check"]


def test_a_phrase_keeps_its_closing_quotation_mark():
    parsed = tree(
        "Go/VERB/VB/0/root to/ADP/IN/4/case “/PUNCT/``/4/punct Setup/NOUN/NN/1/obl ”/PUNCT/''/4/punct ./PUNCT/./1/punct"
    )
    [site] = sites(parsed)
    assert parsed.text(site.first, site.last) == "to “ Setup ”"
