"""Running a job in a process of its own, or taking its results from the cache."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from lessonpress.base import cache
from lessonpress.base.encoding import digest_of, sha256
from lessonpress.checks.code.file_reads import own_files
from lessonpress.checks.code.results import BlockResult, Job
from lessonpress.model.settings import Settings

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONOPTIMIZE": "",
    "MPLBACKEND": "agg",
    "MATPLOTLIBRC": os.devnull,
    "TZ": "UTC",
    # Threads would change the order of sums, and each reserves memory.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}


class Run(Struct):
    results: list[BlockResult] = []
    stopped: str | None = None
    """Why the process ended inside the block after the last result."""
    timed_out: bool = False
    digests: dict[str, str | None] = {}
    """Of the files that it depends on, by their paths from the project's folder."""
    key: str = ""


def _digest(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def run_job(job: Job, lesson: Path, declared: list[Path], settings: Settings) -> Run:
    root = settings.root.resolve()
    lesson = lesson.parent.resolve() / lesson.name

    def digests(paths: list[Path]) -> dict[str, str | None]:
        return {os.path.relpath(path, root): _digest(path) for path in paths}

    inputs = digests([path.resolve() for path in declared])
    key = digest_of(job, inputs, cache.software_digest())
    name = sha256(os.fsencode(os.path.relpath(lesson, root)))
    entry = settings.cache_dir and settings.cache_dir / "python" / name
    run = cache.load(entry, Run) if entry else None
    if run and run.key == key and all(_digest(root / p) == d for p, d in run.digests.items()):
        return run
    run = _spawn(job, lesson.parent)
    opened = {path for result in run.results for path in result.opened}
    run.key, run.digests = key, digests(own_files(opened, root)) | inputs
    for result in run.results:
        result.opened = []
    if entry and not run.stopped and not run.results[-1].failure:
        cache.prepare(entry.parent.parent)
        with suppress(OSError):
            entry.parent.mkdir(exist_ok=True)
        cache.store(entry, run)
    return run


def _spawn(job: Job, folder: Path) -> Run:
    run = Run()
    with TemporaryDirectory(prefix="lessonpress-") as scratch:
        results = Path(scratch, "results")
        results.touch()
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "lessonpress.checks.code.child", results],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | ENVIRONMENT,
            start_new_session=True,
        ) as process:
            try:
                process.communicate(msgspec.json.encode(job), timeout=job.seconds)
            except subprocess.TimeoutExpired:
                run.timed_out = True
            finally:
                _end(process)
        # A line that was being written when the process ended has no line end.
        lines = results.read_bytes().split(b"\n")[:-1]
    run.results = [msgspec.json.decode(line, type=BlockResult) for line in lines]
    if len(lines) < len(job.blocks) and not (lines and run.results[-1].failure):
        run.stopped = (
            f"the lesson's Python ran for more than {job.seconds} s"
            if run.timed_out
            else f"the Python process ended with status {process.returncode}"
        )
    return run


def _end(process: "subprocess.Popen[bytes]") -> None:
    """With whatever it has started."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
