"""A lesson's whole page: its own HTML, what the course adds to it, and the theme's frame."""

from html import escape
from urllib.parse import quote

from lessonpress.model import addresses
from lessonpress.model.course import Course
from lessonpress.model.summaries import Entry, Summary
from lessonpress.render.course import routes
from lessonpress.render.course.head_tags import lesson_head
from lessonpress.render.course.markup import lesson_rows, links
from lessonpress.render.course.navigation import Navigation
from lessonpress.render.frames import FrameSource, PageFacts
from lessonpress.render.lesson.rendered import RenderedLesson

MAX_FOLLOWERS = 6


class LessonPages:
    def __init__(self, course: Course, frames: FrameSource) -> None:
        self.course, self.frames = course, frames
        self._navigation = Navigation(course)
        self._followers: dict[str, list[Entry]] = {}
        self._successors: dict[str, list[str]] = {}
        for entry in course.lessons:
            for other in course.find_all(entry.prerequisites):
                self._followers.setdefault(other.path, []).append(entry)
            # A foreign record cannot be edited to name the lesson that replaces it.
            for other in course.find_all(entry.supersedes):
                self._successors.setdefault(other.path, []).append(entry.id)

    def html(self, summary: Summary, rendered: RenderedLesson) -> str:
        """May use all of this lesson's summary, but only the `Entry` of any other."""
        entry, settings = summary.entry, self.course.settings
        facts = PageFacts(
            "lesson",
            entry.page,
            entry.title,
            entry.description or settings.site_description,
            entry.canonical_url,
            rendered.toc,
            entry.docs_path,
            {"id": entry.id, "topic": entry.topic, "version": summary.version},
        )
        frame, root = self.frames.frame(facts), addresses.to_root(entry.page)
        needed = self.course.find_all(entry.prerequisites)
        step_links, steps = self._steps(entry, root)
        head = lesson_head(settings, summary, needed, root) + step_links
        content = (
            f"{rendered.opening}{self._superseded(entry, root)}"
            f"{self._before(entry, needed, root)}{rendered.body}{self._onward(entry, root)}{steps}"
        )
        return frame.html(facts, head, content, self._navigation.of_lesson(entry, frame))

    def _superseded(self, entry: Entry, root: str) -> str:
        names = [*entry.superseded_by, *self._successors.get(entry.path, ())]
        if not names:
            return ""
        successors = links(root, self.course.find_all(names)) or escape(", ".join(names))
        return (
            '<p class="lp-notice lp-superseded" role="note"><strong>Out of date.</strong> '
            f"This lesson is superseded by {successors}.</p>"
        )

    def _before(self, entry: Entry, needed: list[Entry], root: str) -> str:
        if not needed:
            return ""
        return (
            f'<p class="lp-prerequisites"><strong>Prerequisites</strong> {links(root, needed)} '
            f'<a class="lp-on-map" href="{root}{routes.place_on_map(self.course, entry)}">'
            "On the map</a></p>"
        )

    def _onward(self, entry: Entry, root: str) -> str:
        followers = self._followers.get(entry.path, [])[:MAX_FOLLOWERS]
        related = [e for e in self.course.find_all(entry.related) if e not in followers]
        groups = (
            ("Related lessons", related),
            ("Lessons that build on this one", followers),
        )
        return "".join(
            [
                f'<nav class="lp-onward" aria-label="{title}"><p><strong>{title}</strong></p>'
                f"{lesson_rows(root, lessons)}</nav>"
                for title, lessons in groups
                if lessons
            ]
        )

    def _steps(self, entry: Entry, root: str) -> tuple[str, str]:
        """Previous and next, for the head and for the foot of the page."""
        lessons, position = self.course.lessons, self.course.position[entry.path]
        head = steps = ""
        for rel, word, index in (
            ("prev", "Previous", position - 1),
            ("next", "Next", position + 1),
        ):
            if 0 <= index < len(lessons):
                target = f'rel="{rel}" href="{root}{quote(lessons[index].page)}"'
                head += f"<link {target}>"
                steps += f"<a {target}><small>{word}</small> {escape(lessons[index].title)}</a>"
        return head, steps and f'<nav class="lp-steps" aria-label="Previous and next">{steps}</nav>'
