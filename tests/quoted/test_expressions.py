"""The expression language: what it computes, and what it refuses."""

import random
import tracemalloc

import numpy as np
import pytest

from lesson_runs import Run
from lessonpress.base.diagnostics import ContentError
from lessonpress.numeric.array_functions import FUNCTIONS

X = np.array([[3.0, -1.0], [2.0, 5.0]])


def value(text):
    return Run("Text").examples.evaluate(text, 0, {"x": X, "sum": 4})


def fault(text):
    with pytest.raises(ContentError) as raised:
        value(text)
    return raised.value.diagnostics[0]


@pytest.mark.parametrize(
    "text",
    [
        "x[1, 0] + x[-1][1]",
        "x[:, ::-1]",
        "x[[1, 1, 0]]",
        "x[x > 0]",
        "x[..., None].shape",
        "x @ x.T",
        "x.sum(axis=0) / x.size",
        "np.mean(x, axis=1, keepdims=True)",
        "np.std(x, ddof=1)",
        "np.linalg.solve(x, [1, 2])",
        "np.linalg.norm(x, axis=0)",
        "np.where(x < 0, 0, x) ** 2 % 3",
        "np.concatenate([x, x], axis=1).reshape(-1, 2)",
        "np.cumsum(np.arange(1, 10, 2))",
        "np.argsort(x)",
        "np.tril(np.outer([1, 2], [3, 4]))",
        "np.round(np.exp(x), 2)",
        "[n * n for n in range(5) if n % 2]",
        "(lambda a, b: a - b)(5, 2) if 1 < 2 <= 2 else 0",
        "max(4, 9) + min([1, 2]) + abs(-2) + 7 // 2",
    ],
)
def test_it_agrees_with_python_and_numpy(text):
    np.testing.assert_allclose(value(text), eval(text, {"np": np, "x": X}))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2**64 + 1", 2**64 + 1),
        ("(2**64 + 2) / 2", 2**63 + 1),
        ("prod([2**40, 2**40 + 1])", 2**80 + 2**40),
        ("([2**40] * 2**40)[0]", 2.0**80),
        ("([1, 2] * 2)[1]", 4),
        ("sum([sum, 1])", 5),
        ("6 × 7 − 2", 40),
        ("x[4 / 4.0, 0]", 2),
        ("0.1 + 0.2 == 0.3", True),
        ("1e-19 == 2e-19", False),
        ("[1, 1] == 1", False),
        ("bpe_tokens('abab', bpe_merges({'ab': 2}, 1)) == ['ab', 'ab']", True),
        ("decoder_gradients(decoder(3, 4), [0, 1])['0.up'].shape == [4, 16]", True),
    ],
)
def test_where_it_is_stricter_or_kinder_than_numpy(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "().__class__.__bases__",
        "x.tofile('a')",
        "x.T.data",
        "np.load('a')",
        "np.random.rand(3)",
        "__import__('os')",
        "import os",
        "open('a')",
        "eval('1')",
        "f'{x}'",
        "(y := 1)",
        "1 << 10**9",
        "zeros(*[1])",
        "9**9**9",
        "9.0**9**9",
        "power(10, 10**10)",
        "factorial(10**8)",
        "comb(10**9, 10**8)",
        "round(1, -10**9)",
        "prod([10**1000 for n in range(900)])",
        "zeros([10**5, 10**5])",
        "ones(10**10)",
        "eye(10**5)",
        "arange(10**12)",
        "arange(0, 1, 1e-15)",
        "linspace(0, 1, 10**10)",
        "diag(ones(10**5))",
        "repeat([1, 2], 10**10)",
        "outer(ones(10**5), ones(10**5))",
        "ones([10**5, 1]) + ones(10**5)",
        "ones([10**5, 1]) @ ones([1, 10**5])",
        "where(ones([10**5, 1]), 1, ones(10**5))",
        "ones([1, 10**5])[zeros(10**5)]",
        "ones([10**5, 1])[..., zeros(10**5)]",
        "x[zeros([10**5, 1]), zeros(10**5)]",
        "reshape([], [10**10, 0])",
        "one_hot([0], 10**11)",
        "train(decoder(2, 2), [0, 1], 10**8)",
        "inv(eye(1400))",
        "[ones(10**6) for n in range(10**5)]",
        "[0 for a in range(10**6) for b in range(10**6)]",
        "(lambda f: f(f))(lambda f: f(f))",
        "(lambda f: f(f(f(f(f(f(f(f('a')))))))))(lambda s: [s for n in range(99)])",
        pytest.param("(" * 1000 + "1" + ")" * 1000, id="brackets"),
        pytest.param("-" * 4000 + "1", id="signs"),
        pytest.param("1+" * 9000 + "1", id="long"),
    ],
)
def test_refusals_come_before_the_memory_is_taken(text):
    tracemalloc.start()
    try:
        assert fault(text).code == "expression-refused"
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("2^10", "expression-refused", "**"),
        ("sofmax(x)", "expression-refused", "Did you mean softmax?"),
        ("x = 3", "expression-invalid", "=="),
        ("'a' * 10**10", "expression-failed", "text is not a number"),
        ("table_bytes(1, 2)", "expression-failed", "rows, width, bytes_per_value"),
        ("sqrt(-1)", "expression-failed", "sqrt"),
        ("exp(x, out=x)", "expression-failed", "'out'"),
        ("(-8) ** 0.5", "expression-failed", "not a real number"),
        ("x + [1, 2, 3]", "expression-failed", "[2, 2] and [3]"),
        ("embedding([-1], x)", "expression-failed", "ID -1"),
    ],
)
def test_faults_name_their_cause(text, code, words):
    diagnostic = fault(text)
    assert diagnostic.code == code
    assert words in diagnostic.message + diagnostic.hint


ARGUMENTS = [
    *["0", "1", "2", "-1", "0.5", "10**30", "1e308", "inf", "'ab'", "None", "True", "x", "x > 0"],
    *["[]", "[[]]", "[0, 1]", "[1, [2]]", "['a']", "{'a': 1}", "exp", "decoder(2, 2)", "..."],
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", sorted(FUNCTIONS))
def test_no_arguments_crash_a_function(name):
    generator, examples = random.Random(name), Run("Text").examples
    for _ in range(40):
        arguments = generator.choices(ARGUMENTS, k=generator.choice([1, 1, 2, 2, 3, 4]))
        tail = generator.choice(["", "", " == x", "[0]", f" == {arguments[0]}", " < 1"])
        try:
            examples.evaluate(f"{name}({', '.join(arguments)}){tail}", 0, {"x": X})
        except ContentError as error:
            assert error.diagnostics[0].code in ("expression-failed", "expression-refused")
