"""The editor's diagnostics and `suggest`, on lessons of 50 kB."""

import random
import resource
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path

import psutil
from benchmarks.speed import sites
from benchmarks.speed.jobs import LESSONPRESS
from benchmarks.speed.lessons import Writer
from benchmarks.speed.timing import seconds

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from editors import Editor

SIZE = 50_000
NAME = "content/lessons/topic-000/lesson-00000.md"
EXAMPLES = (
    lambda a, b: f"A file of {a * b} MB at {b} MB/s arrives in {a} seconds.",
    lambda a, b: f"A rack has {a} shelves with {b} fans each, so it needs {a * b:,} fans.",
    lambda a, b: f"The stages take {a} ms and {b} ms, for a total of {a + b} ms.",
    lambda a, b: f"We ran {a} trials on {b} machines.",
)


def editor_and_suggest(top: Path, seed: int, rounds: int) -> Iterator[str]:
    text = _lesson(seed)
    site = sites.lessonpress_site(top, {NAME: text}, search=False)
    yield "\n| Work on a 50 kB lesson | Time | CPU time | Target |\n|---|--:|--:|--:|"
    yield _row("`suggest`, the whole command", 1000, rounds, lambda: _suggest(site))
    seconds(site, [LESSONPRESS, "suggest", NAME, "--write"])
    written = (site / NAME).read_text("utf-8")
    with Editor(site) as editor:
        uri = (site / NAME).as_uri()
        editor.open(uri, text)
        with_formulas = f"The same, with its {written.count('<!-- = ')} suggested formulas"
        for name, typed in {
            "A keystroke, to its diagnostics": text,
            with_formulas: written,
        }.items():
            editor.type(uri, typed)
            yield _row(name, 100, 4 * rounds, lambda typed=typed: _keystroke(editor, uri, typed))


def _lesson(seed: int) -> str:
    """The usual generated text, with a sentence of worded numbers for every 500 bytes."""
    writer, rng, examples = Writer(seed, 0, 1), random.Random(seed), cycle(EXAMPLES)
    text = ""
    while len(text.encode()) < SIZE:
        body = writer.body()
        worded = [next(examples)(*rng.sample(range(11, 99), 2)) for _ in range(len(body) // 500)]
        text += "\n\n".join([body, *worded, ""])
    return text


def _row(name: str, target: int, rounds: int, job: Callable[[], tuple[float, float]]) -> str:
    elapsed, busy = zip(*(job() for _ in range(rounds)), strict=True)
    times = (statistics.median(elapsed), statistics.mean(busy))
    return f"| {name} | {times[0] * 1000:.0f} ms | {times[1] * 1000:.0f} ms | {target:,} ms |"


def _suggest(site: Path) -> tuple[float, float]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    elapsed = seconds(site, [LESSONPRESS, "suggest", NAME])
    return elapsed, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _keystroke(editor: Editor, uri: str, text: str) -> tuple[float, float]:
    server = psutil.Process(editor.process.pid)
    started, before = time.perf_counter(), sum(server.cpu_times()[:2])
    faults = editor.type(uri, f"{text}\nSo 6 × 7 = {random.randrange(50, 999)}.\n")
    assert any(fault["code"] == "claim-refuted" for fault in faults)
    return time.perf_counter() - started, sum(server.cpu_times()[:2]) - before
