"""A quiz's reasoning must arrive at the option that is ticked."""

from pathlib import Path

BARE, EGGS = "What is 6 × 7?", "A box holds 6 eggs. How many are in 7 boxes?"
CASES = [
    (BARE, "13 42 [48]", "6 × 7 = 42", "error"),
    (BARE, "13 42 [48]", "Since `6 * 7 = 42`, not 48. Adding gives 6 + 7 = 13.", "error"),
    ("$32 \\times 32 = ?$", "1,024 [1,064]", "$32 \\times 32 = 1{,}024$", "error"),
    ("What is 2 - 5?", "-3 [3]", "2 - 5 = -3.", "error"),
    (EGGS, "13 42 [48]", "Multiply: 6 × 7 = 42 eggs.", "warning"),
    (EGGS, "42~eggs [48~eggs]", "6 × 7 = 42 eggs in all.", "warning"),
    (BARE, "13 [42] 48", "6 × 7 = 42.", None),
    (BARE, "13 [42] 48", "6 × 7 = 42. Adding gives 6 + 7 = 13, and 6 × 8 = 48.", None),
    (BARE, "13 [42] 48", "A common slip is 6 × 7 = 48 <!-- wrong -->.", None),
    (EGGS, "13 [42] 48", "If you add, you get 6 + 7 = 13.", None),
    (EGGS, "13 [42] 48", "It is 42. Eight boxes hold 6 × 8 = 48.", None),
    (EGGS, "13 [42] 48", "6 × 8 = 48 counts one box too many.", None),
    ("What is half of 6 × 7?", "[21] 42", "6 × 7 = 42, and then you halve it.", None),
    ("Which is not a multiple of 7?", "42 [48]", "6 × 7 = 42.", None),
    ("What is 2 - 5?", "[-3] 3", "2 - 5 = -3.", None),
    ("What is 1/4 + 1/4?", "[1/2] 2", "$1/4 + 1/4 = \\frac{1}{2}$", None),
    (BARE, "42 40~+~2 [Both]", "6 × 7 = 42", None),
    ("How long is it?", "30~s [0.5~h]", "60 / 2 = 30 minutes.", None),
    ("How many?", "42 [It~depends]", "With seven boxes, 6 × 7 = 42.", None),
]


def quiz(question, options, reasoning):
    items = [f"- [{'x' if '[' in o else ' '}] {o.strip('[]')}" for o in options.split()]
    return (
        f"# A\n\n**Quiz:** {question}\n\n"
        + "\n".join(items).replace("~", " ")
        + f"\n\n> {reasoning}"
    )


def test_only_a_conclusion_that_is_not_ticked_is_reported(project):
    for number, (*parts, _) in enumerate(CASES):
        project.lesson(f"q{number}", quiz(*parts))
    faults = project.check().diagnostics
    found = {Path(fault["path"]).stem: (fault["code"], fault["severity"]) for fault in faults}
    assert found == {
        f"q{number}": ("quiz-answer-mismatch", severity)
        for number, (*_, severity) in enumerate(CASES)
        if severity
    }
