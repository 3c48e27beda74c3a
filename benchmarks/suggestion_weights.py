"""Fit the weights of the evidence that `suggest` uses, and write weights.py.

    python benchmarks/suggestion_weights.py [--shared DIR]

The examples are the tuning half of GSM8K, the lessons in tests/suggestions/examples.md, and the
chapters in corpora/courses, whose numbers are taken as given.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from worked_problems import Problem, is_same_working, read_problems

from lessonpress.base.sources import Source
from lessonpress.checks.claims.extractors import find_claims
from lessonpress.checks.claims.scope import Scope
from lessonpress.checks.claims.suggestions import weights as stored
from lessonpress.checks.claims.suggestions.columns import column_derivations
from lessonpress.checks.claims.suggestions.forms import RESTATED
from lessonpress.checks.claims.suggestions.reading import read_sentences
from lessonpress.checks.claims.suggestions.search import Candidate, Choice, Search
from lessonpress.readers.markdown.parser import parse_markdown

EXAMPLES = Path(__file__).parents[1] / "tests/suggestions/examples.md"
EXPECTED = re.compile(r"⟦(.*?)⟧")
EXAMPLE_WEIGHT = 8
PRIORS = {"wrong unit": -3, "wrong scale": -3, "converted": 3, "rarity": 2}
PRIORS |= {"constant": -1.5, "words of a constant": 1.5, "other section": -1.5, "closeness": 2}
PRIORS |= {"opens a statement": -2}
"""Where the examples say little, a weight stays near this, or else near zero."""
FIXED = {"digits past the second": 1.5, "far above": -0.8, "nothing links them": -2.0}
FIXED |= {"units work out": 3.0, "gives a ratio": 2.5, "applies a percentage": 2.5}
FIXED |= {"small number elsewhere": -2.5}
"""GSM8K cannot teach these: it is short, has few units, and annotates percentages its own way."""

Row = tuple[list[Candidate], list[bool], float]
"""A number's candidates, which of them are right, and how much it counts."""


def choices_in(text: str) -> Iterator[Choice]:
    document = parse_markdown(text, Source("lesson.md", text).place)
    sentences = list(read_sentences(document, False))
    list(column_derivations(document, sentences, []))
    choices = Search([], find_claims(document, Scope()).claims).choices(sentences)
    return (choice for choice in choices if choice.candidates)


def as_given(choice: Choice, weight: float = 1) -> Row:
    return choice.candidates, [c.form is RESTATED for c in choice.candidates], weight


def spelled(candidate: Candidate) -> tuple[list[str], str]:
    inputs = [m.text + "%" * m.is_share for m in candidate.operands if m.span]
    return inputs, candidate.form.template.format(*(m.name or "x" for m in candidate.operands))


def of_problem(problem: Problem, *, as_prose: bool) -> Iterator[Row]:
    """Most lessons ask no question, so some problems are given as one paragraph without one."""
    text, steps = problem.text, {step.start: step for step in problem.steps}
    if as_prose:
        text = text[:11] + text[11:].replace("?", ".").replace(".\n\n", ".  ")
    for choice in choices_in(text):
        if step := steps.get(choice.target.span[0]):
            right = [is_same_working(step, *spelled(c)) for c in choice.candidates]
            yield choice.candidates, right, 1
        elif choice.target.span[0] < problem.solution_start or any(as_given(choice)[1]):
            yield as_given(choice)


def of_example(marked: str) -> Iterator[Row]:
    """`⟦150 / 40⟧` stands before a result."""
    parts, expected, text = EXPECTED.split(marked), {}, ""
    for plain, formula in zip(parts[::2], [*parts[1::2], ""], strict=True):
        text += plain
        expected[len(text)] = formula
    for choice in choices_in(text):
        if formula := expected.get(choice.target.span[0]):
            written = (
                c.form.template.format(*(m.text for m in c.operands)) for c in choice.candidates
            )
            right = [sorted(found.split()) == sorted(formula.split()) for found in written]
            if any(right):
                yield choice.candidates, right, EXAMPLE_WEIGHT
        else:
            yield as_given(choice, EXAMPLE_WEIGHT)


def fit(rows: list[Row]) -> dict[str, float]:
    """Multinomial logistic regression, by Adam. Each number's first option is "it is given"."""
    options, right, starts = [], [], []
    for candidates, are_right, _ in rows:
        starts.append(len(options))
        right += [not any(are_right), *are_right]
        options.append(Counter())
        for candidate in candidates:
            options.append(amounts := Counter())
            for part in candidate.evidence:
                amounts.update({name: amount for name, amount in part.items() if amount})
    names = sorted({name for option in options for name in option} | set(PRIORS))
    table = np.zeros((len(options), len(names)), np.float32)
    for row, option in enumerate(options):
        table[row, [names.index(name) for name in option]] = list(option.values())
    group = np.repeat(np.arange(len(rows)), np.diff([*starts, len(options)]))
    counts, is_right = np.array([row[2] for row in rows])[group], np.array(right)
    prior = np.array([PRIORS.get(name, 0.0) for name in names])
    weights = np.array([(stored.WEIGHTS | FIXED).get(name, 0.0) for name in names])
    is_free = np.array([name not in FIXED for name in names])
    mean = spread = 0
    for step in range(300):
        odds = np.exp(np.clip(table @ weights.astype(np.float32), -60, 60).astype(float))
        believed = odds / np.add.reduceat(odds, starts)[group]
        wanted = odds * is_right / np.add.reduceat(odds * is_right, starts)[group]
        slope = (counts * (believed - wanted)).astype(np.float32) @ table + weights - prior
        mean, spread = 0.9 * mean + 0.1 * slope, 0.98 * spread + 0.02 * slope**2
        weights -= is_free * 0.1 * (1 - step / 300) * mean / (np.sqrt(spread) + 1e-6)
    return {
        name: round(float(weight), 1) + 0.0 for name, weight in zip(names, weights, strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--problems", type=int, default=1500)
    arguments = parser.parse_args()
    rows: list[Row] = []
    for index, problem in enumerate(
        read_problems(arguments.shared, "tuning")[: arguments.problems]
    ):
        rows += of_problem(problem, as_prose=index % 4 == 0)
    for example in EXAMPLES.read_text("utf-8").split("\n\n---\n\n"):
        rows += of_example(example)
    for chapter in sorted((arguments.shared / "corpora/courses").glob("*/*.*md")):
        rows += map(as_given, choices_in(chapter.read_text("utf-8")))
    lines = "".join(f'    "{name}": {weight},\n' for name, weight in fit(rows).items())
    Path(stored.__file__).write_text(
        '"""What each piece of evidence adds to the log odds that a formula is the one meant.'
        '\n\nbenchmarks/suggestion_weights.py writes this file.\n"""\n\n'
        f"WEIGHTS: dict[str, float] = {{\n{lines}}}\n"
    )


if __name__ == "__main__":
    main()
