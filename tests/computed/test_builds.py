"""Computed content through the real command, whose cache must never give a stale verdict."""

import sqlite3
from contextlib import closing

LESSON = """\
    # Sizes

    ```python run inputs="parts/*.txt"
    from pathlib import Path
    total = sum(int(file.read_text()) for file in Path("parts").iterdir())
    print("counted")
    ```

    The parts add up to 3, and twice that is {{ 2 * total }}.

    ```check
    quote: add up to {stated}
    expect: total == stated
    ```
"""


def test_a_new_input_file_changes_the_verdict(project):
    project.configure("search: false\nrun_python: true")
    project.lesson("sizes", LESSON)
    project.write("content/lessons/parts/a.txt", "3")
    project.build()
    assert project.record("sizes")["content"].endswith("and twice that is 6.")
    assert project.page("sizes").count("counted") == 2
    published = project.files()
    project.write("content/lessons/parts/b.txt", "1")
    assert project.try_build().codes == ["claim-refuted"]
    assert project.files() == published


def test_a_file_that_project_functions_read_changes_the_verdict(project):
    project.configure("search: false\nfunctions: own.py")
    project.write(
        "own.py", "from rates import RATE\ndef cost(n):\n    print(n)\n    return n * RATE"
    )
    project.write("rates.py", "RATE = 2")
    project.lesson("a", "# A\n\nSo 3 cost 6.")
    project.lesson("a.checks.yml", "quote: So {n} cost {total}\nexpect: cost(n) == total")
    assert project.check().codes == []
    project.write("rates.py", "RATE = 3")
    assert project.check().codes == ["claim-refuted"]


def test_so_does_a_file_outside_the_project(project, tmp_path_factory):
    rate = tmp_path_factory.mktemp("elsewhere") / "rate.txt"
    rate.write_text("2")
    project.configure("search: false\nfunctions: own.py")
    project.write("own.py", f"def cost(n):\n    return n * int(open({str(rate)!r}).read())")
    project.lesson("a", "# A\n\nSo 3 cost 6.")
    project.lesson("a.checks.yml", "quote: So {n} cost {total}\nexpect: cost(n) == total")
    assert project.check().codes == []
    rate.write_text("3")
    assert project.check().codes == ["claim-refuted"]


def test_an_output_that_is_left_out_is_not_confirmed(project):
    project.configure("search: false\nrun_python: true")
    project.lesson("a", "# A\n\n```pycon\n>>> print(6 * 7)\n...\n```")
    assert "confirmed" not in [claim["status"] for claim in project.check().claims]


def test_values_in_headings_and_links_reach_the_record(project):
    project.lesson("a", "# Try {{ 2 + 3 }}\n\nSee [all {{ 2**10 }}](https://example.com/).")
    project.build()
    record = project.record("a")
    titles = [record["title"], record["sections"][0]["title"], record["citations"][0]["title"]]
    assert titles == ["Try 5", "Try 5", "all 1,024"]
    assert project.check(project.site / "agents/publications/a.json").codes == []


def test_a_database_or_a_folder_that_code_reads_is_read_again(project):
    project.configure("search: false\nfunctions: own.py\nrun_python: true")
    project.write(
        "own.py",
        "import os, sqlite3\nFILES = len(os.listdir('data'))\ndef files(): return FILES\n"
        "def rate(): return sqlite3.connect('r.db').execute('pragma user_version').fetchone()[0]",
    )
    for name, expression in {"listed": "files()", "stored": "rate()"}.items():
        project.lesson(name, "# A\n\nThere is 1 here.")
        project.lesson(f"{name}.checks.yml", f"quote: is {{n}} here\nexpect: {expression} == n")
    code = ">>> import os\n>>> len(os.listdir('../../data'))\n1"
    project.lesson("block", f"# A\n\n```pycon\n{code}\n```")

    def statuses_with(count):
        project.write(f"data/{count}.txt", "")
        with closing(sqlite3.connect(project.root / "r.db")) as database:
            database.execute(f"pragma user_version = {count}")
        return [claim["status"] for claim in project.check().claims]

    assert statuses_with(1) == ["confirmed"] * 3
    assert statuses_with(2) == ["refuted"] * 3


def test_numbers_in_front_matter_are_checked_as_in_the_text(project):
    project.lesson("a", "---\ndescription: So 2 × 3 is about 9.\nobjective: 2 + 2 = 5\n---\n# A")
    faults = project.check().diagnostics
    assert [(fault["code"], fault["line"]) for fault in faults] == [
        ("claim-refuted", 2),
        ("claim-refuted", 3),
    ]
    assert "publisher" not in faults[0]["hint"]
