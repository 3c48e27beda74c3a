"""The embedding table as a lookup and as a linear map, and its reuse as output weights."""

import numpy as np
from numpy.typing import ArrayLike

from lessonpress.base.budget import reserve
from lessonpress.core.arrays import Floats, floats, matrix, rows, shaped, token_ids, whole, zeros
from lessonpress.core.layers import linear, linear_backward


def one_hot(ids: ArrayLike, vocab: int) -> Floats:
    """One row per ID, with 1 in that ID's column and 0 elsewhere."""
    vocab = whole(vocab, "vocab", 1)
    columns = token_ids(ids, vocab)
    result = zeros((*columns.shape, vocab))
    np.put_along_axis(result, columns[..., None], 1.0, axis=-1)
    return result


def embedding(ids: ArrayLike, table: ArrayLike) -> Floats:
    """The table's row for each ID."""
    weights = matrix(table, "table")
    chosen = token_ids(ids, len(weights))
    reserve(*chosen.shape, weights.shape[1])
    return np.take(weights, chosen, axis=0)


def embedding_backward(ids: ArrayLike, upstream: ArrayLike, vocab: int) -> Floats:
    """The table's gradient: each row sums the gradients of the positions that read it."""
    vocab = whole(vocab, "vocab", 1)
    chosen = token_ids(ids, vocab)
    width = floats(upstream, "upstream", axes=1).shape[-1]
    gradient = zeros((vocab, width))
    # `gradient[ids] += upstream` would keep only the last of repeated IDs.
    np.add.at(gradient, chosen, shaped(upstream, (*chosen.shape, width), "upstream"))
    return gradient


def embedding_onehot(one_hot: ArrayLike, table: ArrayLike) -> Floats:
    """The lookup as a product, `one_hot @ table`."""
    return linear(one_hot, matrix(table, "table"))


def embedding_onehot_backward(
    one_hot: ArrayLike, table: ArrayLike, upstream: ArrayLike
) -> tuple[Floats, Floats]:
    """`(d_one_hot, d_table)`, which are `upstream @ table.T` and `one_hot.T @ upstream`."""
    return linear_backward(one_hot, matrix(table, "table"), upstream)[:2]


def unembedding(hidden: ArrayLike, table: ArrayLike) -> Floats:
    """Logits, `hidden @ table.T`. The weights are tied if `table` is the input table."""
    return linear(hidden, matrix(table, "table").T)


def unembedding_backward(
    hidden: ArrayLike, table: ArrayLike, upstream: ArrayLike
) -> tuple[Floats, Floats]:
    """`(d_hidden, d_table)` for the output path alone."""
    d_hidden, d_transposed, _ = linear_backward(hidden, matrix(table, "table").T, upstream)
    return d_hidden, d_transposed.T


def tied_embedding_backward(
    ids: ArrayLike, upstream: ArrayLike, hidden: ArrayLike, d_logits: ArrayLike
) -> Floats:
    """The gradient of a table that serves both ends: the lookup path plus the output path."""
    vocab = rows(floats(d_logits, "d_logits", axes=1)).shape[1]
    lookup = embedding_backward(ids, upstream, vocab)
    return lookup + unembedding_backward(hidden, np.zeros_like(lookup), d_logits)[1]
