"""Optimisers, and what can be done with a decoder. Nothing is changed in place."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import ARRAY_CALL, spend
from lessonpress.core.arrays import Floats, Ints, floats, shaped, whole
from lessonpress.core.decoders import (
    Decoder,
    decoder_logits,
    decoder_loss,
    loss_and_gradients,
    sequence,
    weights_of,
)


def sgd_step(weight: ArrayLike, gradient: ArrayLike, rate: float) -> Floats:
    """`weight - rate * gradient`."""
    values = floats(weight, "weight")
    return values - float(rate) * shaped(gradient, values.shape, "gradient")


def adam_step(
    weight: ArrayLike,
    gradient: ArrayLike,
    rate: float,
    step: int = 1,
    m: ArrayLike | None = None,
    v: ArrayLike | None = None,
    beta1: float = 0.9,
    beta2: float = 0.999,
    eps: float = 1e-8,
) -> tuple[Floats, Floats, Floats]:
    """`(weight, m, v)` after one step with bias correction. Steps count from 1, moments from 0."""
    g, step = floats(gradient, "gradient"), whole(step, "step", 1)
    beta1, beta2 = float(beta1), float(beta2)
    mean = (1 - beta1) * g + (0 if m is None else beta1 * shaped(m, g.shape, "m"))
    square = (1 - beta2) * g * g + (0 if v is None else beta2 * shaped(v, g.shape, "v"))
    direction = mean / (1 - beta1**step) / (np.sqrt(square / (1 - beta2**step)) + float(eps))
    return sgd_step(weight, direction, rate), mean, square


def train(
    model: Decoder, ids: ArrayLike, steps: int, rate: float = 0.01, optimizer: str = "adam"
) -> Decoder:
    """The model after full-batch steps of `"adam"` or `"sgd"` on next-token prediction."""
    if optimizer not in ("adam", "sgd"):
        raise ValueError("optimizer must be 'adam' or 'sgd'")
    steps = whole(steps, "steps")
    # Paid in advance, so that a giant count is refused before the first step.
    spend(steps * 20 * ARRAY_CALL)
    moments: dict[str, tuple[Floats, Floats]] = {}
    losses = []
    for step in range(1, steps + 1):
        loss, gradients = loss_and_gradients(model, ids)
        losses.append(loss)
        weights = {}
        for name, weight in model.weights.items():
            if optimizer == "sgd":
                weights[name] = sgd_step(weight, gradients[name], rate)
            else:
                m, v = moments.get(name, (None, None))
                weights[name], m, v = adam_step(weight, gradients[name], rate, step, m, v)
                moments[name] = m, v
        model = replace(model, weights=weights)
    return replace(model, losses=(*losses, decoder_loss(model, ids)))


def training_losses(model: Decoder) -> Floats:
    """The loss after 0, 1, 2, … steps of the `train` call that made the model."""
    if not isinstance(model, Decoder) or not model.losses:
        raise ValueError("model must come from train()")
    return floats(model.losses)


def generate(model: Decoder, ids: ArrayLike, count: int) -> Ints:
    """The sequence, followed by `count` tokens, each the most likely after those before it."""
    tokens = sequence(model, ids, 1)
    for _ in range(whole(count, "count")):
        following = decoder_logits(model, tokens)[..., -1:, :].argmax(axis=-1)
        tokens = np.concatenate([tokens, following], axis=-1)
    return tokens


def parameter_count(model: Decoder) -> int:
    """How many values training can change. A tied table counts once."""
    return sum(weight.size for weight in weights_of(model).values())


def with_weight(model: Decoder, name: str, weight: ArrayLike) -> Decoder:
    """The model with one weight replaced, as `gradcheck` needs."""
    changed = shaped(weight, weights_of(model)[name].shape, "weight")
    return replace(model, weights=model.weights | {name: changed})
