"""A plugin's change to site_url reaches every address."""

import os
import re
import subprocess

import pytest

from projects import PROGRAMS, SITE_URL


def assert_all_addresses_start_with(prefix, project):
    text = b"".join(project.files().values()).decode(errors="replace")
    addresses = re.findall(rf"{re.escape(SITE_URL)}[^\s\"<)]*", text)
    assert f"{prefix}learn/a/" in addresses
    assert [address for address in addresses if not f"{address}/".startswith(prefix)] == []


def test_a_hook_sets_site_url(project):
    project.configure(more="hooks: [hook.py]")
    project.write("hook.py", "def on_config(config):\n    config.site_url += 'v2'\n")
    project.lesson("a", "# A\n\n[Home](../index.md)")
    project.write("content/index.md", "# Home")
    project.build()
    assert_all_addresses_start_with(f"{SITE_URL}v2/", project)


def test_mike_deploys_each_version_under_its_own_address(project):
    pytest.importorskip("mike")

    def git(*arguments):
        return subprocess.check_output(["git", *arguments], cwd=project.root, text=True)

    git("init", "-q")
    git("config", "user.name", "A test")
    git("config", "user.email", "test@example.org")
    git("commit", "--allow-empty", "-m", "Start")
    project.lesson("a", "# A\n\n[Home](../index.md)")
    project.write("content/index.md", "# Home")
    path = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"
    for version in ("1.0", "2.0"):
        result = project.run("deploy", version, program="mike", env={"PATH": path})
        assert result.status == 0, result.stderr
        assert_all_addresses_start_with(f"{SITE_URL}{version}/", project)
    git("checkout", "gh-pages", "--", "1.0")
    assert project.run("verify", "1.0").status == 0
    assert f"{SITE_URL}1.0/learn/a/" in git("show", "gh-pages:1.0/agents/publications/a.json")
