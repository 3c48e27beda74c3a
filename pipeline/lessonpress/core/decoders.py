"""A tiny causal decoder, assembled from the other operations.

Each block is `x + attention(norm(x))`, then `x + feed_forward(norm(x))`. There are no biases.
Each forward step returns its output and the function that takes a gradient back through it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import reserve, spend
from lessonpress.core import embeddings, layers
from lessonpress.core.arrays import Floats, Ints, token_ids, whole
from lessonpress.core.dot_product_attention import causal_attention, causal_attention_backward
from lessonpress.core.positions import rotary, rotary_backward, sinusoidal
from lessonpress.core.probabilities import cross_entropy, cross_entropy_backward

Weights = dict[str, Floats]
Step = tuple[Floats, Callable[[Floats, Weights], Floats]]


@dataclass(frozen=True, eq=False)
class Decoder:
    weights: Weights
    layers: int
    heads: int
    positions: str
    norm: str
    losses: tuple[float, ...] = ()
    """The loss before each step of the last training, and after its last step."""


def _one_of(value: str, name: str, *choices: str) -> str:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}")
    return value


def decoder(
    vocab: int,
    width: int,
    layers: int = 1,
    heads: int = 1,
    hidden: int | None = None,
    tied: bool = False,
    positions: str = "sinusoidal",
    norm: str = "rms",
    seed: int = 0,
) -> Decoder:
    """A new model. Gains are 1; other weights are normal, with variance 1 over their inputs."""
    vocab, width = whole(vocab, "vocab", 1), whole(width, "width", 1)
    layers, heads = whole(layers, "layers"), whole(heads, "heads", 1)
    hidden = 4 * width if hidden is None else whole(hidden, "hidden", 1)
    if width % heads:
        raise ValueError("heads must divide width")
    reserve(2 * vocab + layers * (4 * width + 2 * hidden + 2), width)
    spend(200_000 * (layers + 1) + 20 * width * (2 * vocab + layers * (4 * width + 2 * hidden)))
    # RandomState, unlike Generator, promises the same numbers in every NumPy version.
    normal = np.random.RandomState(whole(seed, "seed")).standard_normal
    weights = {"embedding": normal((vocab, width)) / width**0.5}
    shapes = dict.fromkeys(("query", "key", "value", "output"), (width, width))
    shapes |= {"up": (width, hidden), "down": (hidden, width)}
    for layer in range(layers):
        for name, shape in shapes.items():
            weights[f"{layer}.{name}"] = normal(shape) / shape[0] ** 0.5
        weights[f"{layer}.attention_gain"] = np.ones(width)
        weights[f"{layer}.feed_forward_gain"] = np.ones(width)
    weights["final_gain"] = np.ones(width)
    if not tied:
        weights["unembedding"] = normal((vocab, width)) / width**0.5
    positions = _one_of(positions, "positions", "sinusoidal", "rotary", "none")
    return Decoder(weights, layers, heads, positions, _one_of(norm, "norm", "rms", "layer"))


def _linear(model: Decoder, name: str, x: Floats) -> Step:
    def back(upstream: Floats, gradients: Weights) -> Floats:
        d_x, gradients[name], _ = layers.linear_backward(x, model.weights[name], upstream)
        return d_x

    return layers.linear(x, model.weights[name]), back


def _norm(model: Decoder, name: str, x: Floats) -> Step:
    rms, gain = model.norm == "rms", model.weights[name]

    def back(upstream: Floats, gradients: Weights) -> Floats:
        backward = layers.rms_norm_backward if rms else layers.layer_norm_backward
        d_x, gradients[name] = backward(x, upstream, gain)[:2]
        return d_x

    return (layers.rms_norm(x, gain) if rms else layers.layer_norm(x, gain)), back


def _attend(model: Decoder, layer: int, x: Floats) -> Step:
    def split(joined: Floats) -> Floats:
        return joined.reshape(*x.shape[:-1], model.heads, -1).swapaxes(-2, -3)

    def join(heads: Floats) -> Floats:
        return heads.swapaxes(-2, -3).reshape(x.shape)

    normed, norm_back = _norm(model, f"{layer}.attention_gain", x)
    steps = [_linear(model, f"{layer}.{name}", normed) for name in ("query", "key", "value")]
    q, k, v = (split(projected) for projected, _ in steps)
    if model.positions == "rotary":
        q, k = rotary(q), rotary(k)
    y, output_back = _linear(model, f"{layer}.output", join(causal_attention(q, k, v)))

    def back(upstream: Floats, gradients: Weights) -> Floats:
        d_q, d_k, d_v = causal_attention_backward(q, k, v, split(output_back(upstream, gradients)))
        if model.positions == "rotary":
            d_q, d_k = rotary_backward(d_q), rotary_backward(d_k)
        paths = [
            step[1](join(d), gradients) for step, d in zip(steps, (d_q, d_k, d_v), strict=True)
        ]
        return upstream + norm_back(np.sum(paths, axis=0), gradients)

    return x + y, back


def _feed_forward(model: Decoder, layer: int, x: Floats) -> Step:
    normed, norm_back = _norm(model, f"{layer}.feed_forward_gain", x)
    wide, up_back = _linear(model, f"{layer}.up", normed)
    y, down_back = _linear(model, f"{layer}.down", layers.gelu(wide))

    def back(upstream: Floats, gradients: Weights) -> Floats:
        d_wide = layers.gelu_backward(wide, down_back(upstream, gradients))
        return upstream + norm_back(up_back(d_wide, gradients), gradients)

    return x + y, back


def _forward(model: Decoder, ids: Ints) -> tuple[Floats, Callable[[Floats], Weights]]:
    table = model.weights["embedding"]
    x = embeddings.embedding(ids, table)
    if model.positions == "sinusoidal":
        x = x + sinusoidal(np.arange(ids.shape[-1]), table.shape[1])
    tape = []
    for layer in range(model.layers):
        for sublayer in (_attend, _feed_forward):
            x, step_back = sublayer(model, layer, x)
            tape.append(step_back)
    x, step_back = _norm(model, "final_gain", x)
    tape.append(step_back)
    head = "unembedding" if "unembedding" in model.weights else "embedding"

    def back(d_logits: Floats) -> Weights:
        gradients: Weights = {}
        d_x, gradients[head] = embeddings.unembedding_backward(x, model.weights[head], d_logits)
        for step_back in reversed(tape):
            d_x = step_back(d_x, gradients)
        lookup = embeddings.embedding_backward(ids, d_x, len(table))
        gradients["embedding"] = lookup + gradients.get("embedding", 0.0)
        return gradients

    return embeddings.unembedding(x, model.weights[head]), back


def weights_of(model: Decoder) -> Weights:
    """The weights by name, such as `"embedding"` and `"0.query"`."""
    if not isinstance(model, Decoder):
        raise ValueError("model must come from decoder() or train()")
    return model.weights


def sequence(model: Decoder, ids: ArrayLike, least: int) -> Ints:
    tokens = token_ids(ids, len(weights_of(model)["embedding"]))
    if tokens.ndim == 0 or tokens.shape[-1] < least:
        raise ValueError(f"ids must be a sequence of at least {least}")
    return tokens


def decoder_logits(model: Decoder, ids: ArrayLike) -> Floats:
    """For each position, the logits of the next token. `ids` is a sequence, or a batch of them."""
    return _forward(model, sequence(model, ids, 1))[0]


def decoder_loss(model: Decoder, ids: ArrayLike) -> float:
    """The cross-entropy of predicting each token from those before it."""
    tokens = sequence(model, ids, 2)
    return cross_entropy(decoder_logits(model, tokens[..., :-1]), tokens[..., 1:])


def loss_and_gradients(model: Decoder, ids: ArrayLike) -> tuple[float, Weights]:
    tokens = sequence(model, ids, 2)
    logits, back = _forward(model, tokens[..., :-1])
    targets = tokens[..., 1:]
    return cross_entropy(logits, targets), back(cross_entropy_backward(logits, targets))


def decoder_gradients(model: Decoder, ids: ArrayLike) -> Weights:
    """The gradient of `decoder_loss`, by the name of each weight."""
    return loss_and_gradients(model, ids)[1]
