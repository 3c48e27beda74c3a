"""Where a field stands in its file. Only a fault needs this, so it is not kept with summaries."""

from lessonpress.base.diagnostics import ContentError, Place
from lessonpress.base.jsonfiles import JsonPlaces, read_json
from lessonpress.base.sources import read_source
from lessonpress.model.settings import Settings
from lessonpress.model.summaries import Entry
from lessonpress.readers.registry import front_matter_of


def field_place(settings: Settings, entry: Entry, field: str) -> Place:
    try:
        source = read_source(settings.docs_dir / entry.docs_path, entry.path)
        if front := front_matter_of(source, entry.docs_path):
            return source.place(front.offsets.get(field, 0))
        return JsonPlaces(source).of(field) if field in read_json(source) else Place(entry.path)
    except ContentError:
        return Place(entry.path)


def config_place(settings: Settings, text: str) -> Place:
    """The first mention of `text` among the plugin's options."""
    assert settings.config_file
    source = read_source(settings.config_file, settings.config_file.name)
    return source.place(max(0, source.text.find(text, max(0, source.text.find("lessonpress:")))))
