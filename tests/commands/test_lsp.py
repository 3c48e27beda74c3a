import json
import shutil
import subprocess

import pytest

from editors import Editor, covered, edited
from projects import PROGRAMS, Project

STALE = (
    "# Links\n\n𝔼😀 A file of 150 MB<!-- as size --> arrives in 45 s<!-- = size / link_rate -->.\n"
)
BARE = "# Links\n\n😀 Sending 30 GB at 6 GB/s takes 5 s.\n"
LEAVES_A_TRACE = "open(__file__ + '.ran', 'w').close()\ndef double(x): return 2 * x\n"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("course with spaces"))
    project.configure("constants: {link_rate: 40 Mbit/s}\nrun_python: true\nfunctions: own.py")
    project.write("own.py", LEAVES_A_TRACE)
    return project


@pytest.fixture(scope="module")
def editor(project):
    with Editor(project.root) as editor:
        yield editor


def uri_of(project, name):
    return (project.root / "content/lessons" / name).as_uri()


def test_faults_follow_unsaved_text(project, editor):
    uri = project.lesson("typed", "# Saved\n").as_uri()
    assert editor.open(uri, "# Sums\n\nSo 6 × 7 = 42.\n") == []
    text = "# Sums\r\n\r\nA\u2028b\x0cc\r\n😀𝔼 So 6 × 7 = 48.\r\n"
    [fault] = editor.type(uri, "", "# S", text)
    assert (fault["code"], fault["severity"]) == ("claim-refuted", 1)
    assert covered(text, fault["range"]) == "6 × 7 = 48"
    assert [fault["code"] for fault in editor.type(uri, "")] == ["lesson-empty"]
    assert [fault["code"] for fault in editor.type(uri, "# A\n\n[b](gone.md)")] == ["link-dead"]
    editor.notify("textDocument/didClose", textDocument={"uri": uri})
    assert editor.diagnostics(uri) == []


def test_a_stale_number_shows_its_working_and_is_mended(project, editor):
    uri = uri_of(project, "stale.md")
    [fault] = editor.open(uri, STALE)
    start = fault["range"]["start"]
    working = editor.hover(uri, **start)["contents"]["value"]
    for part in ("size / link_rate", "size = 150 MB (line 3)", "link_rate = 40 Mbit/s", "30"):
        assert part in working
    assert editor.hover(uri, 0, 3) is None
    [action] = editor.actions(uri, **start, only=["quickfix"])
    assert edited(STALE, action) == STALE.replace("45", "30")
    assert editor.type(uri, edited(STALE, action)) == []


@pytest.mark.parametrize("trigger", [1, 2])
def test_a_suggestion_is_accepted(editor, trigger):
    uri = f"untitled:Untitled-{trigger}"
    assert editor.open(uri, BARE) == []
    assert editor.actions(uri, 0, 0) == []
    [action] = editor.actions(uri, 2, 33, triggerKind=trigger)
    text = edited(BARE, action)
    assert "30 GB<!-- as size --> at 6 GB/s<!-- as rate --> takes 5 s<!-- = size / rate -->" in text
    assert [fault["code"] for fault in editor.type(uri, text.replace("30", "36"))] == [
        "claim-refuted"
    ]


def test_check_files_count_saved_or_not(project, editor):
    checks = "- quote: 'Bumped {a} is {b}'\n  expect: 2 * a == b\n"
    check_file = project.write("content/lessons/twice.checks.yml", checks).as_uri()
    uri = uri_of(project, "twice.md")
    assert [fault["code"] for fault in editor.open(uri, "# T\n\nBumped 3 is 9.")] == [
        "claim-refuted"
    ]
    assert editor.open(check_file, checks.replace("2 *", "3 *"), "yaml") == []
    assert editor.shown[uri] == []
    broken = checks.replace("2 * a", "2 * zz")
    [fault] = editor.type(check_file, broken)
    assert covered(broken, fault["range"]) == "zz"


def test_the_projects_python_is_never_run(project, editor):
    trace = project.root / "block.ran"
    text = (
        f"# Code\n\n```python run\nopen({str(trace)!r}, 'w').close()\nwidth = 4\n```\n\n"
        "It is {{ width }} wide. Take 21<!-- as half_way -->, then 42<!-- = double(half_way) -->.\n"
        "But 6 × 7 = 48.\n"
    )
    uri = uri_of(project, "code.md")
    assert [fault["code"] for fault in editor.open(uri, text)] == ["claim-refuted"]
    editor.actions(uri, 7, 0)
    assert list(project.root.glob("*.ran")) == []
    project.lesson("code", text)
    assert project.check("content/lessons/code.md").codes == ["claim-refuted"]
    assert len(list(project.root.glob("*.ran"))) == 2


def test_saving_the_settings_checks_again_in_any_encoding(tmp_path):
    project = Project(tmp_path)
    project.configure("constants: {link_rate: 40 Mbit/s}")
    uri, saved = uri_of(project, "a.md"), {"uri": (tmp_path / "mkdocs.yml").as_uri()}
    with Editor(tmp_path, encodings=["utf-8"]) as editor:
        [fault] = editor.open(uri, STALE)
        assert fault["range"]["start"]["character"] == STALE.split("\n")[2].encode().index(b"45")
        project.configure("constants: {link_rate: 26.67 Mbit/s}")
        editor.notify("textDocument/didSave", textDocument=saved)
        assert editor.diagnostics(uri) == []
        project.configure("constnats: {}")
        editor.notify("textDocument/didSave", textDocument=saved)
        [fault] = editor.diagnostics(uri)
        assert fault["message"].startswith("mkdocs.yml:")


NEOVIM = """
local seen = {}
local function faults(count)
  assert(vim.wait(60000, function() return #vim.diagnostic.get(0) == count end), "no diagnostics")
  return vim.diagnostic.get(0)
end
local function ask(method, line, column)
  local at = { line = line, character = column }
  local answers = vim.lsp.buf_request_sync(0, "textDocument/" .. method, {
    textDocument = { uri = vim.uri_from_bufnr(0) }, position = at,
    range = { start = at, ["end"] = at }, context = { diagnostics = {} },
  }, 60000)
  return select(2, next(answers)).result
end
local ok, failure = pcall(function()
  local id = vim.lsp.start_client({ cmd = { vim.env.SERVER, "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, id)
  local fault, encoding = faults(1)[1], vim.lsp.get_client_by_id(id).offset_encoding
  seen.marked = vim.fn.getline(3):sub(fault.col + 1, fault.end_col)
  vim.lsp.util.apply_workspace_edit(ask("codeAction", 2, 0)[1].edit, encoding)
  faults(0)
  vim.api.nvim_buf_set_lines(0, 3, 3, false, { "", "Sending 64 GB at 4 GB/s takes 16 s." })
  vim.lsp.util.apply_workspace_edit(ask("codeAction", 4, 0)[1].edit, encoding)
  seen.hover = ask("hover", 4, vim.fn.getline(5):find("16 s")).contents.value
  seen.lines = vim.api.nvim_buf_get_lines(0, 0, -1, false)
end)
seen.failure = not ok and failure or nil
io.stdout:write(vim.fn.json_encode(seen))
vim.cmd("quitall!")
"""


@pytest.mark.skipif(not shutil.which("nvim"), reason="Neovim is not installed")
def test_neovim_marks_mends_and_accepts(project, tmp_path, monkeypatch):
    lesson, script = project.lesson("neovim", STALE), project.write("script.lua", NEOVIM)
    monkeypatch.setenv("SERVER", str(PROGRAMS / "lessonpress"))
    for kind in ("CACHE", "STATE", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path))
    command = ["nvim", "--headless", "--clean", "-n", lesson, "-c", f"luafile {script.name}"]
    done = subprocess.run(command, cwd=project.root, capture_output=True, timeout=200)
    seen = json.loads(done.stdout)
    assert "failure" not in seen
    assert seen["marked"].startswith("45")
    assert seen["lines"][2] == STALE.split("\n")[2].replace("45", "30")
    assert "16 s<!-- = " in seen["lines"][4]
    assert seen["hover"].startswith("Confirmed")
    assert lesson.read_text("utf-8") == STALE
