"""Known values, invariants and refusals."""

import random

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lessonpress import core
from lessonpress.base.budget import Budget, TooMuchWorkError


def test_repeated_rows_accumulate():
    gradient = core.embedding_backward([1, 1], [[1, 2], [3, -1]], vocab=2)
    assert gradient.tolist() == [[0, 0], [4, 1]]


@pytest.mark.parametrize("wrong", [-1, 3, 0.5, float("nan")])
def test_an_id_outside_the_table_is_an_error(wrong):
    for call in (
        lambda: core.embedding([wrong], np.eye(3)),
        lambda: core.one_hot([wrong], 3),
        lambda: core.embedding_backward([wrong], [[1, 2]], 3),
        lambda: core.cross_entropy([[0, 0, 0]], [wrong]),
    ):
        with pytest.raises(ValueError, match="from 0 to 2"):
            call()


def test_an_upstream_gradient_is_never_broadcast():
    with pytest.raises(ValueError, match=r"shape \[2\], but must have \[2, 2\]"):
        core.embedding_backward([0, 1], [1, 2], 2)


def test_softmax_survives_large_logits():
    assert_allclose(core.softmax([1000, 1000 + np.log(3)]), [0.25, 0.75])
    assert core.cross_entropy([0, 2000], 0) == 2000


def test_sinusoids_alternate_and_slow_down():
    expected = [np.sin(3), np.cos(3), np.sin(0.03), np.cos(0.03)]
    assert_allclose(core.sinusoidal(3, 4), expected)
    assert_allclose(core.sinusoidal([0, 3], 4), [[0, 1, 0, 1], expected])


def test_rotary_products_depend_on_distance_alone():
    q, k = core.random_normal([2, 6], seed=1)
    assert_allclose(core.rotary(q, 5) @ core.rotary(k, 2), core.rotary(q, 13) @ core.rotary(k, 10))
    assert_allclose(core.rotary([1, 0], np.pi / 2), [0, 1], atol=1e-15)


def test_the_last_queries_alone_give_the_last_rows():
    q, k, v = core.random_normal([3, 5, 4])
    assert_allclose(core.causal_attention(q[3:], k, v), core.causal_attention(q, k, v)[3:])


def test_a_later_token_cannot_change_earlier_logits():
    model = core.decoder(5, 8, layers=2, heads=2)
    a, b = (core.decoder_logits(model, [1, 2, 3, last]) for last in (0, 4))
    assert_allclose(a[:3], b[:3])
    assert not np.allclose(a[3], b[3])


@pytest.mark.parametrize(("optimizer", "rate"), [("adam", 0.03), ("sgd", 0.2)])
@pytest.mark.parametrize("tied", [True, False])
def test_training_learns_a_sequence_that_needs_context(optimizer, rate, tied):
    ids, model = [0, 1, 0, 2, 0, 3], core.decoder(4, 8, tied=tied)
    trained = core.train(model, ids, 150, rate, optimizer)
    assert core.generate(trained, [0], 5).tolist() == ids
    losses = core.training_losses(trained)
    assert (len(losses), losses[0]) == (151, core.decoder_loss(model, ids))
    assert losses[-1] < 0.1


def test_a_seed_fixes_the_weights_and_tying_saves_a_table():
    a, b, c = (core.decoder_loss(core.decoder(4, 8, seed=s), [0, 1, 2]) for s in (1, 1, 2))
    assert a == b != c
    assert core.parameter_count(core.decoder(4, 8, tied=True)) == 4 * 8 + 12 * 64 + 3 * 8
    assert core.parameter_count(core.decoder(4, 8)) == 2 * 4 * 8 + 12 * 64 + 3 * 8


def test_merges_take_the_commonest_pair():
    corpus = {"tent": 3, "ten": 2, "net": 4}
    assert core.pair_count(corpus, "t", "e") == 5
    merges = core.bpe_merges(corpus, 2)
    assert core.bpe_tokens("tennet", merges) == ["ten", "n", "e", "t"]
    assert core.pair_count(corpus, "ten", "t", merges) == 3
    assert core.bpe_encode("aaa", [[97, 97]]).tolist() == [256, 97]


@pytest.mark.parametrize("seed", range(10))
def test_encoding_round_trips(seed):
    choose = random.Random(seed).choices
    corpus, text = ("".join(choose("ab é𝔼", k=40)) for _ in range(2))
    merges = core.bpe_merges(corpus, 3 * seed)
    assert core.bpe_decode(core.bpe_encode(text, merges), merges) == text


@pytest.mark.parametrize("bits", [2, 4, 8])
def test_quantization_is_within_half_a_step(bits):
    x = core.random_normal(200, seed=bits) + 1
    scale = core.symmetric_scale(x, bits)
    assert np.abs(core.dequantize(core.quantize(x, scale, bits), scale) - x).max() <= scale / 2
    scale, zero = core.affine_scale(x, bits)
    codes = core.quantize(x, scale, bits, zero)
    assert (codes.min(), codes.max()) == (0, 2**bits - 1)
    assert np.abs(core.dequantize(codes, scale, zero) - x).max() <= scale / 2


def test_storage_and_bandwidth():
    assert core.table_bytes(2**53 + 1, 3, 2.0) == 6 * 2**53 + 6
    assert core.table_bytes(10, 4, 0.5) == 20
    assert core.quantized_bytes(65, 4, group=32) == 33 + 3 * 2
    assert core.kv_cache_bytes(10, 2, 4, 8, 2) == 2560
    assert core.bandwidth(1024, 6.4e9) == 819_200_000_000
    assert core.transfer_seconds(30e9, 6e9, latency=1) == 6
    assert core.matmul_flops(2, 3, 4) == 48
    assert [core.roofline(intensity, 100, 10) for intensity in (2, 50)] == [20, 100]


@pytest.mark.parametrize(
    "call",
    [
        lambda: core.zeros([10**6, 10**6]),
        lambda: core.zeros([10**12, 0]),
        lambda: core.one_hot([0], 10**12),
        lambda: core.embedding(np.zeros(10**5), np.zeros((1, 10**5))),
        lambda: core.embedding_backward([0], [[1]], 10**12),
        lambda: core.linear(np.zeros((10**5, 1)), np.zeros((1, 10**5))),
        lambda: core.attention_weights(np.zeros((10**5, 1)), np.zeros((10**5, 1))),
        lambda: core.sinusoidal(np.zeros(10**5), 10**5),
        lambda: core.decoder(10, 10, layers=10**9),
        lambda: core.train(core.decoder(2, 2), [0, 1], 10**9),
        lambda: core.numerical_gradient(np.sum, np.zeros(10**6)),
        lambda: core.bpe_decode([0], [[97, 97]] + [[n, n] for n in range(256, 330)]),
    ],
)
def test_giant_work_is_refused_before_it_starts(call):
    with pytest.raises(TooMuchWorkError), Budget():
        call()


def test_no_gradient_agrees_with_an_infinite_difference():
    assert not core.gradcheck(lambda x: np.inf if x > 1 else 0.0, 1.0, 5.0)


def test_a_large_float_does_not_become_an_exact_number():
    assert repr(core.tensor_bytes([1], 1e23)) == "1e+23"
