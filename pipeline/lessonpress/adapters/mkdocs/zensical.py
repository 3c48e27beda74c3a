"""The templates of Zensical, Material's successor, with what its own engine would give them."""

from collections.abc import Iterable
from typing import Any

from jinja2 import ChainableUndefined, Environment
from mkdocs.theme import Theme

from lessonpress import __version__
from lessonpress.base.extras import require_extra

BLOG_ICONS = {
    "back": "material/arrow-left",
    "date": "material/calendar",
    "date_updated": "material/calendar-edit",
    "categories": "material/bookshelf",
    "readtime": "material/clock-outline",
}


def use_zensical(theme: Theme, place: int) -> None:
    """Material's folder stays behind Zensical's, for the templates that its plugins ask for."""
    require_extra("zensical_ui", "zensical")
    from zensical_ui import get_theme_dir

    theme.dirs.insert(place, str(get_theme_dir()))
    theme.setdefault("variant", "modern")
    theme["icon"] = {"blog": BLOG_ICONS, **(theme.get("icon") or {})}
    make_environment = theme.get_env

    def get_env() -> Environment:
        env = make_environment()
        # They are written for MiniJinja, which allows a.b.c where a.b is missing.
        env.undefined = ChainableUndefined
        env.globals["generator"] = f"lessonpress-{__version__}"
        return env

    theme.get_env = get_env  # type: ignore[method-assign]


def label_contents(items: Iterable[Any]) -> None:
    """Zensical reads a heading's label from `content`, where Material reads `title`."""
    for item in items:
        item.content = item.title
        label_contents(item.children)
