"""The site shell that MkDocs makes, and the plugin for MkDocs's own commands."""

from lessonpress.publish.build import Build
from lessonpress.publish.shell import ThemeOutput
from lessonpress.render.frames import FrameSource


def mkdocs_shell(build: Build) -> tuple[ThemeOutput, FrameSource]:
    """MkDocs is loaded only here, since a build with a cached theme does without it."""
    from lessonpress.adapters.mkdocs.run import run_mkdocs

    return run_mkdocs(build)
