"""Save the network as a checkpoint or as the product's int8 files, and read either back to go on training.

python -m training.weights build/checkpoint.safetensors core/plainsense/data
"""

import hashlib
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from plainsense.data import MODEL
from plainsense.senses.vectors import TABLE
from plainsense.syntax.encoder import INPUTS, OUTPUTS
from training.network import Network
from training.sense_table import SenseTable

SenseVectors = dict[int, NDArray[np.float32]]


def save_checkpoint(path: Path, network: Network, senses: SenseVectors) -> None:
    arrays = {name: value.numpy() for name, value in network.state_dict().items()}
    draft = path.with_suffix(".draft")
    save_file({**arrays, "concepts": np.array([*senses]), "sense_vectors": np.stack([*senses.values()])}, draft)
    draft.replace(path)


def load(path: Path) -> tuple[Network, SenseVectors]:
    """From a checkpoint, or from a folder of the product's files."""
    if path.is_dir():
        arrays = _dequantized(path / "encoder.onnx")
        table = np.load(path / "senses.npy")
        concepts, vectors = table["concept"], table["vector"] * table["scale"][:, None]
    else:
        arrays = load_file(path)
        concepts, vectors = arrays["concepts"], arrays["sense_vectors"]
    network = Network()
    network.load_state_dict({name: torch.tensor(arrays[name]) for name in network.state_dict()})
    return network, dict(zip(concepts.tolist(), vectors, strict=True))


def _dequantized(path: Path) -> dict[str, NDArray[np.float32]]:
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    names = [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]
    return stored | {
        name: (stored[f"{name}_quantized"].astype(np.float32) - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
        for name in names
    }


def export(network: Network, senses: SenseVectors, folder: Path) -> None:
    from onnxruntime.quantization import quantize_dynamic

    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        full = Path(scratch, "encoder.onnx")
        torch.onnx.export(
            network.eval(),
            (torch.arange(9), torch.zeros(9, dtype=torch.long), torch.arange(7)),
            full,
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_axes={name: {0: name} for name in INPUTS},
            opset_version=20,
            do_constant_folding=False,
            dynamo=False,
        )
        model = onnx.load(full)
        for node in model.graph.node:
            node.doc_string = ""  # It would name the folders of the machine that made it.
        onnx.save(model, full)
        # Seven bits a weight, because eight overflow on processors that have AVX2 but not VNNI.
        quantize_dynamic(
            full,
            folder / "encoder.onnx",
            op_types_to_quantize=["MatMul", "Gather", "Attention"],
            nodes_to_exclude=[node.name for node in model.graph.node if node.name.startswith(("/position", "/shape"))],
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
        )
    # The cache's keys hold this, because hashing the weights at each start would be slow.
    (folder / "encoder.version").write_text(hashlib.sha256((folder / "encoder.onnx").read_bytes()).hexdigest() + "\n")
    table = np.zeros(len(senses), TABLE)
    table["concept"] = sorted(senses)
    vectors = np.stack([senses[concept] for concept in sorted(senses)])
    table["scale"] = np.abs(vectors).max(1) / 127
    table["vector"] = np.round(vectors / table["scale"][:, None])
    np.save(folder / "senses.npy", table)
    if not (folder / "vocab.txt").exists():
        shutil.copy(MODEL / "vocab.txt", folder)


if __name__ == "__main__":
    trained, known = load(Path(sys.argv[1]))
    # Senses that were added to the lexicon after training get a vector from their gloss.
    export(trained, SenseTable(known).folded(), Path(sys.argv[2]))
