"""What a course defines once for all its lessons: abbreviations and TeX macros."""

from collections.abc import Iterable, Iterator

from lessonpress.base.sources import read_source
from lessonpress.model.settings import Settings
from lessonpress.readers.included_files import refusal
from lessonpress.readers.markdown.abbreviations import abbreviations_in


def shared_abbreviations(settings: Settings) -> dict[str, str]:
    if not settings.markdown.appended_files:
        return {}
    return abbreviations_in("\n".join(_texts(settings, settings.markdown.appended_files)))


def shared_macros(settings: Settings) -> dict[str, tuple[str, str | None]]:
    """Those of the site's MathJax or KaTeX set-up, and then of the `macros` option."""
    macros: dict[str, tuple[str, str | None]] = {}
    for script in _texts(settings, settings.markdown.scripts) if settings.markdown.scripts else ():
        from lessonpress.readers.latex.macros import macros_in_script

        macros |= {name: (body, default) for name, body, default in macros_in_script(script)}
    for name, body in settings.options.macros.items():
        macros[name.removeprefix("\\")] = body, None
    return macros


def _texts(settings: Settings, paths: Iterable[str]) -> Iterator[str]:
    for path in paths:
        if (file := settings.root / path).is_file() and not refusal(settings, path):
            yield read_source(file, path).text
