import cProfile
import pstats

import pytest

from generated_equations import HOSTILE, claims_of, equations, hostile, scrambled
from lessonpress.checks.claims.extractors import find_claims
from lessonpress.checks.claims.scope import Scope
from lessonpress.readers.markdown.parser import parse_markdown


def test_true_equations_are_confirmed_and_perturbed_ones_never():
    for true, wrong in equations(seed=1, count=1500):
        assert [claim.status for claim in claims_of(true)] == ["confirmed"], true
        assert [claim.status for claim in claims_of(wrong)] in (["refuted"], ["unchecked"]), wrong


@pytest.mark.parametrize("decimal_comma", [False, True])
def test_no_text_crashes_the_parser(decimal_comma):
    for text in scrambled(seed=1, count=2500):
        for claim in claims_of(text, decimal_comma=decimal_comma):
            for start, end in (claim.span, *claim.results, *claim.inputs):
                assert 0 <= start < end <= len(text), text


def calls_to_check(text):
    document = parse_markdown(text)
    find_claims(document, Scope())  # loads and caches what it needs
    with cProfile.Profile() as profile:
        find_claims(document, Scope())
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("name", HOSTILE)
def test_work_grows_in_step_with_the_text(name):
    small, large = (calls_to_check(hostile(name, length)) for length in (800, 3200))
    assert large < 5 * small
