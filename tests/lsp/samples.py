AMBIGUOUS = "Stop the processes using the console."
PHRASE = "using the console"
CLEAR = "Open the valve."


def long_manual(marker):
    """Enough sentences for a first pass. The marker keeps them out of the cache."""
    return "".join(f"Close {marker} valve {number}.\n\n" for number in range(200))


def store_lines(root):
    return (root / ".plainsense" / "examples.jsonl").read_text(encoding="utf-8").splitlines()
