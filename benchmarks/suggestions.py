"""How often `suggest` finds the working that was taken out of GSM8K's solutions.

    python benchmarks/suggestions.py [--shared DIR] [--half tuning|held-out] [--count N] [--show]

Exits 1 if a target is missed. docs/accuracy.md gives the method.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from worked_problems import Problem, is_same_working, read_problems

from lessonpress.base.diagnostics import Place
from lessonpress.base.sources import line_starts
from lessonpress.model.settings import Settings
from lessonpress.publish.check_text import LessonText
from lessonpress.publish.discovery import LessonFile
from lessonpress.publish.suggest import Number, suggest_for

RECALL, PRECISION = 0.75, 0.93
SETTINGS = Settings(site_url="https://example.org/")


def score(problem: Problem, show: bool) -> Counter[str]:
    text, steps = problem.text, {step.start: step for step in problem.steps}
    starts = line_starts(text)

    def offset(place: Place) -> int:
        return starts[place.line - 1] + place.column - 1

    def spelled(number: Number) -> str:
        rest = text[offset(number.place) + len(number.text) :]
        return number.text + "%" * rest.lstrip().startswith(("%", "percent"))

    counts = Counter(stated=sum(step.is_stated for step in problem.steps))
    lesson = LessonText(LessonFile("problem.md", "problem.md"), text.encode(), None, SETTINGS)
    for suggestion in suggest_for(lesson).suggestions:
        at, inputs = offset(suggestion.number.place), [*map(spelled, suggestion.inputs)]
        step = steps.get(at)
        if step and is_same_working(step, inputs, suggestion.formula):
            counts.update(right=1, recovered=step.is_stated)
            continue
        is_restated = suggestion.formula.isidentifier() and inputs == [spelled(suggestion.number)]
        counts[kind := "wrong" if step else "restated" if is_restated else "elsewhere"] += 1
        if show:
            print(f"{kind}: {text[max(at - 60, 0) : at + 30]!r} = {suggestion.formula} {inputs}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--count", type=int, help="only the half's last N problems")
    parser.add_argument("--show", action="store_true", help="print what is not counted as right")
    arguments = parser.parse_args()
    problems = read_problems(arguments.shared, arguments.half)[-(arguments.count or 0) :]
    counts = sum((score(problem, arguments.show) for problem in problems), Counter())
    right, at_steps = counts["right"], counts["right"] + counts["wrong"]
    computed = at_steps + counts["elsewhere"]
    rows = {
        "Results with stated operands that were recovered": (counts["recovered"], counts["stated"]),
        "Suggestions at annotated results that are right": (right, at_steps),
        "The same, with any formula for another number as wrong": (right, computed),
        "The same, with any restated value as wrong too": (right, computed + counts["restated"]),
    }
    print(f"{len(problems):,} problems of the {arguments.half} half")
    for name, (part, whole) in rows.items():
        print(f"{name}: {part:,} of {whole:,} ({part / whole:.1%})")
    sys.exit(counts["recovered"] < RECALL * counts["stated"] or right < PRECISION * computed)


if __name__ == "__main__":
    main()
