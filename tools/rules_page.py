"""Write the table of docs/rules.md from the rules themselves: python tools/rules_page.py"""

from pathlib import Path

from lessonpress.base.messages import message
from lessonpress.checks.claims.rules import OBJECTIONS, RULES

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"
HEADER = "| Rule | Outcome | Example | What the note says |\n|---|---|---|---|\n"


def page() -> str:
    rows = [
        f"| `{rule.id}` | {rule.outcome} | `{rule.examples[0].replace('`', '')}` "
        f"| {message(f'claim.{rule.id}')} |\n"
        for rule in RULES + OBJECTIONS
    ]
    return PAGE.read_text("utf-8").partition(HEADER)[0] + HEADER + "".join(rows)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
