"""Trained weights and tables. NOTICE.md credits their sources."""

import os
from pathlib import Path

LEXICON = Path(__file__).with_name("lexicon.sqlite")
# A retrained model can be tried from another folder before it replaces the shipped one.
MODEL = Path(os.environ.get("PLAINSENSE_MODEL_DIR") or Path(__file__).parent)
