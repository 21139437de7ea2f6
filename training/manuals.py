"""Gather the sentences of real manuals that our labels refer to.

    python -m training.manuals

It unpacks Debian 12's packages into `build/debian`, reads them with the product's own reader, and writes
`build/manual-sentences.jsonl`, together with those of `corpora/train/manual-sentences.jsonl.gz` and our own.
"""

import hashlib
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from plainsense.markup import FORMATS, read
from plainsense.syntax.sentences import Sentence, split_sentences
from training.folders import BUILD, CORPORA, LABELS, read_jsonl, write_jsonl

SENTENCES = BUILD / "manual-sentences.jsonl"
_KERNEL_TOPICS = "hwmon i2c spi power sound usb input iio fpga w1 leds PCI scsi driver-api networking admin-guide"
_ALL_HTML = """
    altos apcupsd-doc aptitude-doc-en asymptote-doc avr-libc bacula-doc bash-doc bird2-doc cmake-doc
    coreboot-utils-doc debian-edu-doc-en debian-policy denemo-doc developers-reference doxygen-doc drbd-doc
    exim4-doc-html ffmpeg-doc frr-doc git-doc gnuplot-doc gpsbabel-doc groff hplip-doc kea-doc knot-doc lepton-eda
    libvirt-doc mame-doc muse mutt ngspice-doc ntpsec-doc nut-doc openvswitch-doc pcb-common povray-doc
    python-can-doc python-scrapy-doc qemu-system-common r-doc-html scons-doc slurm-wlm-doc texstudio-doc
    tomcat10-docs valgrind verilator wireshark-doc wsjtx-doc xen-doc zsh-doc
"""
_DESKTOP_HELP = """
    dolphin evolution-common gedit-common glom-doc gnucash-docs gwenview kate5-data kdiff3-doc kexi-data kile-doc
    kmail kmymoney-common konqueror korganizer krusader kstars-data kwave mate-user-guide okular orca
    shotwell-common skrooge-common tellico-doc viking
"""
PACKAGES = {
    **{name: ["*.html"] for name in _ALL_HTML.split()},
    **{
        name: ["help/C/*/*.page", "help/C/*/*.xml", "help/C/*/*.docbook", "HTML/en/*/*.docbook"]
        for name in _DESKTOP_HELP.split()
    },
    "bind9-doc": ["chapter*.html"],
    "cups-server-common": ["help/*.html"],
    "dia-common": ["html/en/*.html"],
    "geany-common": ["html/*.html"],
    "gromacs-data": ["user-guide/*.html", "reference-manual/**/*.html", "how-to/*.html"],
    "homebank-data": ["help/*.html"],
    "hugin-data": ["help_en_EN/*.html"],
    "installation-guide-amd64": ["en/*.html"],
    "linux-doc-6.1": [f"html/{topic}/*.html" for topic in _KERNEL_TOPICS.split()],
    "lirc-doc": ["lirc.org/html/*.html"],
    "octave-doc": ["octave.html/*.html"],
    "postfix-doc": ["*README.html"],
    "sphinx-doc": ["usage/**/*.html"],
    "xsane-common": ["html/*.html"],
}
# No weights but the attachment ranker's come from these, so to the encoder they are what a user's manual is.
FITTING = {"gnumeric-doc": ["C/gnumeric/*.xml"], "debian-reference-en": ["ch*.html"], "xfig-doc": ["html/*.html"]}


class ManualSentence(NamedTuple):
    source: str
    sentence: Sentence


def sentence_hash(text: str) -> str:
    """What stands for someone else's sentence in our label files."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@cache
def _rows() -> dict[str, dict[str, Any]]:
    return {sentence_hash(row["text"]): row for row in read_jsonl(SENTENCES)}


def manual_sentence(hash: str) -> ManualSentence | None:
    """None where a package has changed since the label was made."""
    row = _rows().get(hash)
    return ManualSentence(row["source"], Sentence.of(row["text"], map(tuple, row.get("atoms", ())))) if row else None


def all_hashes() -> list[str]:
    """In an order that is random and always the same."""
    return sorted(_rows())


def _unpacked(package: str) -> Path:
    folder = BUILD / "debian" / package
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder.parent, check=True)
        subprocess.run(["dpkg-deb", "-x", next(folder.parent.glob(f"{package}_*.deb")), folder], check=True)
    return folder


def _sentences(package: str) -> Iterator[dict[str, Any]]:
    folder = _unpacked(package)
    patterns = (PACKAGES | FITTING)[package]
    for path in sorted({path for pattern in patterns for path in folder.rglob(pattern) if path.is_file()}):
        markup = FORMATS["docbook" if path.suffix in (".xml", ".docbook") else "html"]
        for block in read(path.read_text(errors="replace"), markup).blocks:
            for offset, sentence in split_sentences(block.text, block.atoms):
                if _is_usable(sentence):
                    end = offset + len(sentence.text)
                    atoms = [(a - offset, b - offset) for a, b in block.atoms if offset <= a and b <= end]
                    yield {"source": package, "text": sentence.text, "atoms": atoms}


def fitting_manual(package: str) -> list[Sentence]:
    """In the manual's own order."""
    return list(dict.fromkeys(Sentence.of(row["text"], row["atoms"]) for row in _sentences(package)))


def _is_usable(sentence: Sentence) -> bool:
    plain = sum(word.isalpha() and not span.code for word, span in zip(sentence.words, sentence.spans, strict=True))
    size = len(sentence.spans)
    return 6 <= size <= 48 and plain >= 0.7 * size and sentence.text[0].isalpha() and sentence.text[-1] in ".:"


def main() -> None:
    rows = [row for package in PACKAGES for row in _sentences(package)]
    rows += read_jsonl(CORPORA / "train/manual-sentences.jsonl.gz")
    rows += ({"source": row["source"], "text": row["text"]} for row in read_jsonl(CORPORA / "train/ambiguity.jsonl"))
    for path in sorted(LABELS.glob("written/*.txt")):
        rows += ({"source": "written", "text": line} for line in path.read_text().splitlines())
    write_jsonl(SENTENCES, {row["text"]: row for row in rows}.values())


if __name__ == "__main__":
    main()
