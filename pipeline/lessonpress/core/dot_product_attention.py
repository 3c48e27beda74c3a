"""Scaled dot-product attention. Rows are positions; leading axes are heads or batches."""

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.core.arrays import Floats, floats, matmul, shaped
from lessonpress.core.probabilities import softmax, softmax_backward


def attention_scores(q: ArrayLike, k: ArrayLike, causal: bool = False) -> Floats:
    """`q @ k.T / sqrt(width)`. If causal, later keys score −∞, and the last query sees them all."""
    queries, keys = floats(q, "q", axes=1), floats(k, "k", axes=2)
    scores: Floats = matmul(queries, keys.mT) / np.sqrt(keys.shape[-1])
    if not causal or queries.ndim == 1:
        return scores
    asking, seen = scores.shape[-2:]
    if asking > seen:
        raise ValueError("causal attention needs at least as many keys as queries")
    return np.where(np.tri(asking, seen, seen - asking, dtype=bool), scores, -np.inf)


def attention_weights(q: ArrayLike, k: ArrayLike, causal: bool = False) -> Floats:
    """The softmax of the scores: each query's weights sum to 1."""
    return softmax(attention_scores(q, k, causal))


def attention(q: ArrayLike, k: ArrayLike, v: ArrayLike, causal: bool = False) -> Floats:
    """For each query, the weighted mean of the rows of `v`."""
    return matmul(attention_weights(q, k, causal), floats(v, "v", axes=2))


def attention_backward(
    q: ArrayLike, k: ArrayLike, v: ArrayLike, upstream: ArrayLike, causal: bool = False
) -> tuple[Floats, Floats, Floats]:
    """`(d_q, d_k, d_v)`. `q` is a matrix, and all three have the same leading axes."""
    queries, keys, values = floats(q, "q", axes=2), floats(k, "k", axes=2), floats(v, "v", axes=2)
    shaped(keys, (*queries.shape[:-2], *keys.shape[-2:]), "k")
    shaped(values, (*keys.shape[:-1], values.shape[-1]), "v")
    d_y = shaped(upstream, (*queries.shape[:-1], values.shape[-1]), "upstream")
    scores = attention_scores(queries, keys, causal)
    d_products = softmax_backward(scores, matmul(d_y, values.mT)) / np.sqrt(keys.shape[-1])
    return (
        matmul(d_products, keys),
        matmul(d_products.mT, queries),
        matmul(softmax(scores).mT, d_y),
    )


def causal_attention(q: ArrayLike, k: ArrayLike, v: ArrayLike) -> Floats:
    """Attention in which no position sees a later one."""
    return attention(q, k, v, causal=True)


def causal_attention_backward(
    q: ArrayLike, k: ArrayLike, v: ArrayLike, upstream: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """`(d_q, d_k, d_v)`."""
    return attention_backward(q, k, v, upstream, causal=True)
