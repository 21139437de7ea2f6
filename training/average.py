"""Average two checkpoints of one training history, which overfits less than the later one alone.

python -m training.average LATER EARLIER SHARE_OF_LATER TARGET
"""

import sys
from pathlib import Path

from training import weights


def main(later: Path, earlier: Path, share: float, target: Path) -> None:
    (network, senses), (other, other_senses) = weights.load(later), weights.load(earlier)
    theirs = other.state_dict()
    network.load_state_dict({name: theirs[name].lerp(value, share) for name, value in network.state_dict().items()})
    averaged = {id: share * own + (1 - share) * other_senses.get(id, own) for id, own in senses.items()}
    weights.save_checkpoint(target, network, averaged)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]), Path(sys.argv[4]))
