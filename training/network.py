"""The encoder as a PyTorch module: a small BERT with heads for tags, arcs, senses and flags."""

import math
import random
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from plainsense.syntax.encoder import PRIORS, SENSE_SIZE
from plainsense.syntax.labels import KINDS, POS, RELATIONS, TAGS
from plainsense.syntax.pieces import SHAPES

PRETRAINED = "intfloat/e5-small-v2"
WIDTH, ATTENTION_HEADS, LAYERS, PIECES, POSITIONS = 384, 12, 12, 30522, 512
FROZEN_LAYERS = 2
MIXED_LAYERS = (6, 8, 10, 12)
POINTERS = 4  # a flag's two heads, its first word and its last
_FARTHEST = 24
_IMPOSSIBLE = -1e4


class Dense(nn.Module):
    """A linear layer stored as (in, out), so that its weights keep their name in ONNX and can be read back."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * 0.5 / math.sqrt(inputs))
        self.bias = nn.Parameter(torch.randn(outputs) * 1e-4)

    def forward(self, x: Tensor) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            return x @ self.weight + self.bias
        return torch.addmm(self.bias, x.flatten(0, -2), self.weight).unflatten(0, x.shape[:-1])


def _attention(projected: Tensor, padding: Tensor | None) -> Tensor:
    size = WIDTH // ATTENTION_HEADS
    query, key, value = projected.unflatten(-1, (3, ATTENTION_HEADS, size)).permute(2, 0, 3, 1, 4).unbind(0)
    scores = query @ key.transpose(-1, -2) * size**-0.5
    return ((scores if padding is None else scores + padding).softmax(-1) @ value).transpose(1, 2).flatten(2)


class _FusedAttention(torch.autograd.Function):
    """Exported as ONNX Runtime's own operator, which saves some twenty small ones a layer."""

    @staticmethod
    def forward(_: Any, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return _attention(x @ weight + bias, None)

    @staticmethod
    def symbolic(graph: Any, x: Any, weight: Any, bias: Any) -> Any:
        fused = graph.op("com.microsoft::Attention", x, weight, bias, num_heads_i=ATTENTION_HEADS)
        return fused.setType(x.type().with_sizes([1, None, WIDTH]))


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.attend, self.merge = Dense(WIDTH, 3 * WIDTH), Dense(WIDTH, WIDTH)
        self.widen, self.narrow = Dense(WIDTH, 4 * WIDTH), Dense(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH, eps=1e-12), nn.LayerNorm(WIDTH, eps=1e-12)

    def forward(self, x: Tensor, padding: Tensor | None) -> Tensor:
        if torch.onnx.is_in_onnx_export():
            attended = _FusedAttention.apply(x, self.attend.weight, self.attend.bias)
        else:
            attended = _attention(self.attend(x), padding)
        x = self.first_norm(x + _drop(self.merge(attended), self.training))
        return self.second_norm(x + _drop(self.narrow(functional.gelu(self.widen(x))), self.training))


class Pointer(nn.Module):
    """For each word, `count` biaffine scores over the words, with a term for their distance."""

    def __init__(self, count: int, size: int) -> None:
        super().__init__()
        self.count = count
        self.source, self.target = Dense(WIDTH, 256), Dense(WIDTH, count * size)
        self.affine, self.reach = Dense(256, count * size), Dense(256, count * (2 * _FARTHEST + 1))

    def forward(self, words: Tensor, padding: Tensor | None) -> Tensor:
        source = _drop(functional.gelu(self.source(words)), self.training)
        target = self._split(_drop(functional.gelu(self.target(words)), self.training))
        places = torch.arange(words.shape[1])
        distances = (places[None] - places[:, None]).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        scores = (self._split(self.affine(source)) @ target.transpose(-1, -2)).float() * 0.25
        scores = scores + self._split(self.reach(source)).float().gather(-1, distances.expand_as(scores))
        return scores if padding is None else scores + padding

    def _split(self, x: Tensor) -> Tensor:
        return x.unflatten(-1, (self.count, -1)).transpose(1, 2)


class Words(NamedTuple):
    """A vector for the root and for each word, mixed from the layers once for each purpose."""

    syntax: Tensor
    sense: Tensor
    flag: Tensor


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.piece, self.position = nn.Embedding(PIECES, WIDTH), nn.Embedding(POSITIONS, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        self.shape = nn.Embedding.from_pretrained(torch.zeros(len(SHAPES), WIDTH), freeze=False)
        self.mix = nn.Parameter(torch.zeros(len(Words._fields), len(MIXED_LAYERS)))
        self.pos, self.tag = Dense(WIDTH, len(POS)), Dense(WIDTH, len(TAGS))
        self.arc = Pointer(1, 256)
        self.dependent, self.head, self.relation = Dense(WIDTH, 160), Dense(WIDTH, 160), Dense(160, len(RELATIONS))
        self.sense_hidden, self.sense = Dense(WIDTH, 512), Dense(WIDTH + 512, SENSE_SIZE + PRIORS)
        self.pointer = Pointer(POINTERS, 64)
        self.flag_hidden, self.flag = Dense(4 * WIDTH, 192), Dense(192, 2 + len(KINDS))
        for frozen in (self.piece, self.position, self.norm, self.layers[:FROZEN_LAYERS]):
            frozen.requires_grad_(False)

    def words(self, ids: Tensor, shapes: Tensor, firsts: Tensor, padding: Tensor | None) -> Words:
        x = self.norm(self.piece(ids) + self.position(torch.arange(ids.shape[1])))
        places = firsts[..., None].expand(-1, -1, WIDTH)
        taps = []
        for depth, layer in enumerate(self.layers):
            x = layer(x + self.shape(shapes) if depth == FROZEN_LAYERS else x, padding)
            if depth + 1 in MIXED_LAYERS:
                taps.append(x.gather(1, places))
        # The factor lets the mix move as fast as the weights that it competes with.
        mixed = (2 * (5 * self.mix).softmax(-1)) @ torch.stack(taps).flatten(1)
        return Words(*_drop(mixed.reshape(len(Words._fields), *taps[0].shape), self.training).unbind(0))

    def relations(self, dependents: Tensor, heads: Tensor) -> Tensor:
        return self.relation(functional.relu(self.dependent(dependents) + self.head(heads)))

    def senses(self, words: Tensor) -> Tensor:
        return self.sense(torch.cat([words, functional.gelu(self.sense_hidden(words))], -1))

    def flags(self, words: Tensor, pointers: Tensor) -> Tensor:
        """For each word that might open a phrase, the logits of: ambiguous, grave, and each kind."""
        first, second = (pointers[:, :2].softmax(-1) @ words[:, None]).unbind(1)
        joined = torch.cat([words, first, second, first * second], -1)
        return self.flag(_drop(functional.gelu(self.flag_hidden(joined)), self.training))

    def forward(self, ids: Tensor, shapes: Tensor, firsts: Tensor) -> tuple[Tensor, ...]:
        """One sentence, as the product runs it. `plainsense.syntax.encoder` names the outputs."""
        words = self.words(ids[None], shapes[None], firsts[None], None)
        syntax = words.syntax[0]
        pointers = self.pointer(words.flag, None)
        return (
            self.pos(syntax[1:]).argmax(-1),
            self.tag(syntax[1:]).argmax(-1),
            self.arc(words.syntax, None)[0, 0, 1:].softmax(-1),
            self.relations(syntax[1:, None], syntax[None]).argmax(-1),
            self.senses(words.sense[0, 1:]),
            self.flags(words.flag, pointers)[0, 1:],
            pointers[0, :, 1:, 1:].softmax(-1),
        )


def padding_for(lengths: list[int]) -> Tensor:
    """What to add to attention scores so that nothing attends past a sentence's end."""
    return (torch.arange(max(lengths)) >= torch.tensor(lengths)[:, None])[:, None, None] * _IMPOSSIBLE


def _drop(x: Tensor, training: bool) -> Tensor:
    """Dropout with a slice of one long mask: drawing a new one each time took a tenth of the training time."""
    if not (training and x.requires_grad):
        return x
    mask = _mask(x.dtype)
    start = random.randrange(len(mask) - x.numel())
    return x * mask[start : start + x.numel()].view(x.shape)


@cache
def _mask(dtype: torch.dtype) -> Tensor:
    return functional.dropout(torch.ones(2**23, dtype=dtype), 0.1)


def pretrained() -> Network:
    from transformers import AutoModel

    bert, network = AutoModel.from_pretrained(PRETRAINED), Network()
    embeddings = bert.embeddings
    network.piece.weight.data = embeddings.word_embeddings.weight.data.clone()
    network.position.weight.data = (
        embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
    ).data
    network.norm.load_state_dict(embeddings.LayerNorm.state_dict())
    for ours, theirs in zip(network.layers, bert.encoder.layer, strict=True):
        attention = theirs.attention
        for dense, linears in (
            (ours.attend, (attention.self.query, attention.self.key, attention.self.value)),
            (ours.merge, (attention.output.dense,)),
            (ours.widen, (theirs.intermediate.dense,)),
            (ours.narrow, (theirs.output.dense,)),
        ):
            dense.weight.data = torch.cat([linear.weight.data for linear in linears]).T.contiguous()
            dense.bias.data = torch.cat([linear.bias.data for linear in linears])
        ours.first_norm.load_state_dict(attention.output.LayerNorm.state_dict())
        ours.second_norm.load_state_dict(theirs.output.LayerNorm.state_dict())
    network.flag.bias.data[0] = -5
    return network
