"""A cheap test that leaves out other languages. It asks for evidence, so terse English always passes."""

import re

FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """the of and to is are be with for from that this these those it its you your not or by at on in as if when
        which will can must should have has was were than then into before after until each all any but we they a an""",
    )
)
# Several of those words are as common in other languages: "an", "in", "was", "to", "for", "is", "of", "on", "by".
_ENGLISH = FUNCTION_WORDS - {"a", "an", "in", "was", "to", "for", "is", "of", "on", "by", "at", "as", "we", "has", "be"}
_FOREIGN = tuple(
    frozenset(words.split())
    for words in (
        # French, German, Spanish, Portuguese, Italian, Dutch, the Scandinavian languages
        "le la les un une des du de et est sont avec pour dans sur pas ne que qui vous nous ce cette ces au aux en ou "
        "par il à avant après être puis votre",
        "der die das den dem des ein eine einen einem einer und ist sind mit für von zu zum zur auf nicht sie wird "
        "werden im aus bei oder wenn vor nach sich kann muss über",
        "el la los las un una del de y es son con para por en que se su sus al está antes después lo como puede",
        "o os uma um da dos das de e é são com para por em que se não na ao pelo pela seu sua antes você",
        "il lo la gli le un una di del della dei delle e è sono con che si nel nella alla dal sul prima essere",
        "de het een van en zijn met voor niet op te dat deze wordt worden aan bij uit naar als u je",
        "och og att är er med på av af för til till inte ikke det den ett et en som fra från kan skal ska de",
        # Polish, Czech, Finnish, Hungarian, Romanian, Turkish, Indonesian, Vietnamese
        "w z na się nie jest są że od po przed przez dla oraz lub aby należy",
        "se na je jsou s v z ze že od po před nebo při aby není",
        "ja ei että tai kun jos ovat ennen kanssa sen tämä myös",
        "az és egy hogy nem meg vagy kell előtt után el",
        "și cu de la în este sunt pentru pe nu un din sau să",
        "ve bir bu için ile veya olarak önce sonra değil daha",
        "yang dan dengan untuk dari ini itu tidak pada di ke atau",
        "và của các là với cho không được trong khi một",
    )
)
_ANY_FOREIGN = frozenset().union(*_FOREIGN)
_LATIN_WORD = re.compile(r"[A-Za-z\xc0-\u024f\u1e00-\u1eff]+")
_OTHER_LETTER = re.compile(r"[^\W\d\x00-\u024f\u1e00-\u1eff]")
_ACCENT = re.compile(r"[\xdf-\xf6\xf8-\u024f\u1e00-\u1eff]")
_LETTER = re.compile("[A-Za-z]")


def is_english(text: str) -> bool:
    """False for text with no Latin letters, or with clear signs of another language and next to none of English."""
    words = text.split()
    accented = 0
    if not text.isascii():
        if others := len(_OTHER_LETTER.findall(text)):
            latin = _LATIN_WORD.findall(text)
            is_sentence = len(latin) >= 4 and not _ENGLISH.isdisjoint(latin)
            if others > sum(map(len, latin)) / 2 and not is_sentence:
                return False
        accented = sum(1 for word in words if word.islower() and _ACCENT.search(word))
    if not accented and _ANY_FOREIGN.isdisjoint(words):
        return _LETTER.search(text) is not None
    # Capitals count only at the start, since names ("Los Angeles", "MIT") say nothing of the language around them.
    distinct = {*words, words[0].lower()} if words[0].istitle() else set(words)
    found = max((distinct & language for language in _FOREIGN), key=len)
    # English uses single letters as symbols, so together they count as half a word.
    signs = sum(len(word) > 1 for word in found) + any(len(word) == 1 for word in found) / 2 + min(accented, 3) * 0.7
    english = len(distinct & _ENGLISH) + len(distinct & (FUNCTION_WORDS - _ENGLISH)) / 4
    return signs < 2 or signs <= 3 * english or signs * 25 < min(len(words), 100)
