"""Run a spaCy pipeline on paragraphs, for `benchmarks.speed`. It runs in an environment of its own.

python benchmarks/spacy_pipeline.py en_core_web_trf PARAGRAPHS.txt
"""

import sys
from pathlib import Path

import spacy

if __name__ == "__main__":
    # Small batches of like length, with little padding, are the transformer's best case.
    paragraphs = sorted(Path(sys.argv[2]).read_text(encoding="utf-8").split("\n"), key=len)
    print(sum(len(list(doc.sents)) for doc in spacy.load(sys.argv[1]).pipe(paragraphs, batch_size=32)), "sentences")
