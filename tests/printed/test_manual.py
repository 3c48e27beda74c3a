"""The examples in the manual get the verdicts that it states."""

import re
import runpy
from pathlib import Path

from generated_equations import claims_of

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "printed-equations.md").read_text("utf-8")
ALGEBRA = (DOCS / "algebra-and-calculus.md").read_text("utf-8")


def statuses(example):
    return {"suspect" if claim.is_suspect else claim.status for claim in claims_of(example)}


def test_the_tables_of_verdicts():
    rows = re.findall(
        r"^\| `(.+?)` \| (confirmed|refuted|unchecked|suspect) \|(.*)",
        MANUAL + ALGEBRA,
        re.MULTILINE,
    )
    assert len(rows) > 20
    for example, status, rest in rows:
        assert statuses(example) == {status}, example
        if status == "unchecked":
            assert statuses(re.findall("`(.+?)`", rest)[-1]) == {"confirmed"}, rest


def test_the_table_of_forms():
    table = MANUAL.partition("all confirmed |")[2].partition("\n\n")[0]
    examples = re.findall("`(.+?)`", table)
    assert len(examples) > 30
    assert [example for example in examples if statuses(example) != {"confirmed"}] == []


def test_the_example_that_is_wrong_on_purpose():
    claims = claims_of(re.search(r"```markdown\n(.*?)```", MANUAL, re.DOTALL)[1])
    assert [claim.waiver for claim in claims] == ["adds the denominators", "Struck through."]


def test_the_page_of_rules_is_up_to_date():
    """On a failure, run: python tools/rules_page.py"""
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "rules_page.py"))
    assert tool["PAGE"].read_text("utf-8") == tool["page"]()
