"""Parse sentences with spaCy's transformer pipeline, as labels for the encoder.

    python training/teacher.py build/sentences.jsonl build/teacher.jsonl

It runs in an environment of its own, with `en_core_web_trf` and without Plainsense, and goes on where it stopped.
"""

import json
import sys
from pathlib import Path

import spacy
import torch

CHUNK = 1000


def main(source: Path, target: Path) -> None:
    target.touch()
    done = {json.loads(line)["text"] for line in target.read_text().splitlines()}
    texts = [text for line in source.read_text().splitlines() if (text := json.loads(line)["text"]) not in done]
    pipeline = spacy.load("en_core_web_trf", exclude=["ner", "lemmatizer"])
    for first in range(0, len(texts), CHUNK):
        with target.open("a") as out, torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
            for doc in pipeline.pipe(sorted(texts[first : first + CHUNK], key=len), batch_size=24):
                tokens = [[t.idx, t.idx + len(t), t.pos_, t.tag_, t.head.i, t.dep_] for t in doc]
                out.write(json.dumps({"text": doc.text, "tokens": tokens}) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
