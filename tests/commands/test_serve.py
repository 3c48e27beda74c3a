"""`lessonpress serve` with a project's own Python, which may read and write any file."""

import subprocess
import time

from projects import PROGRAMS

BLOCK = "print(open('../../data/n.txt').read()); open('runs.log', 'a').write('x')"


def test_it_follows_what_code_reads_but_not_what_code_writes(project):
    project.configure("search: false\nrun_python: true")
    project.write("data/n.txt", "first")
    project.lesson("a", f"# A\n\n```python run\n{BLOCK}\n```")
    page = project.root / ".cache/lessonpress/preview/learn/a/index.html"
    log = project.root / "content/lessons/runs.log"

    def settled():
        """Idle for longer than the pause before the preview's full build."""
        for _ in range(10):
            runs = log.read_text()
            time.sleep(2)
            if log.read_text() == runs:
                return True
        return False

    command = [PROGRAMS / "lessonpress", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if line.startswith("Serving on"))
            assert settled() and "first" in page.read_text()
            project.write("data/n.txt", "second")
            assert settled() and "second" in page.read_text()
        finally:
            server.terminate()
