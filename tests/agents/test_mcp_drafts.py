import asyncio

from mcp import Client, StdioServerParameters

from projects import PROGRAMS, Project

STALE = "A file of 150 MB<!-- as size --> arrives in 45 s<!-- = size / link_rate -->."


def test_an_agent_checks_its_own_text_and_reaches_nothing_else(tmp_path):
    project = Project(tmp_path)
    project.configure("run_python: true")
    secret = project.write("content/secret.md", "The code is 6 × 7 = 4242.\n")
    reaching = "\n\n".join(
        [
            f"```python run\nopen({str(tmp_path / 'ran')!r}, 'w')\n```",
            *(f'--8<-- "{name}"' for name in (secret, "content/secret.md", f"../..{secret}")),
            f"```{{include}} {secret}\n```",
        ]
    )
    calls = [
        ("check_text", {"text": STALE, "constants": {"link_rate": "40 Mbit/s", "n": 4}}),
        (
            "check_text",
            {"text": "Bumped 3 is 6.", "checks": "- quote: Bumped {a} is {b}\n  expect: 2*a == b"},
        ),
        ("check_text", {"text": reaching}),
        ("suggest_formulas", {"text": "Sending 30 GB at 6 GB/s takes 5 s."}),
        ("check_text", {"text": STALE, "constants": {"link_rate": "fast"}}),
    ]

    async def session():
        program = str(PROGRAMS / "lessonpress")
        command = StdioServerParameters(command=program, args=["mcp", "--no-site"], cwd=tmp_path)
        async with Client(command) as client:
            return [await client.call_tool(*call) for call in calls]

    *answers, refused = asyncio.run(session())
    stale, quoted, reached, suggested = (answer.structured_content for answer in answers)
    [fault] = stale["diagnostics"]
    assert (stale["ok"], fault["code"], fault["expected"]) == (False, "claim-refuted", "30 s")
    assert ("quoted", "confirmed") in [(c["kind"], c["status"]) for c in quoted["claims"]]
    assert not reached["ok"] and "4242" not in str(reached)
    assert not (tmp_path / "ran").exists()
    assert [item["formula"] for item in suggested["suggestions"]] == ["size / rate"]
    assert suggested["text"].endswith("5 s<!-- = size / rate -->.")
    assert refused.is_error and "fast" in refused.content[0].text
