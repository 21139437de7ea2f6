"""Trained weights and tables. NOTICE.md credits their sources."""

import os
from pathlib import Path

DATA = Path(__file__).parent
LEXICON = DATA / "lexicon.sqlite"
RANKERS = DATA / "rankers"
# A retrained encoder can be tried from another folder before it replaces the shipped one.
MODEL = Path(os.environ.get("PLAINSENSE_MODEL_DIR") or DATA)
