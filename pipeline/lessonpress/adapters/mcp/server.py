"""The MCP server. Each tool's docstring is what the model reads of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import Field

from lessonpress import __version__
from lessonpress.adapters.mcp import drafts, tools
from lessonpress.adapters.mcp.site_cache import SiteBuild, SiteCache
from lessonpress.adapters.mcp.tools import Answer
from lessonpress.base.diagnostics import ContentError
from lessonpress.model.claims import Status

INSTRUCTIONS = (
    "Lessons from one site. Every answer has been checked against the site's hashes, and a lesson "
    "that fails is refused. Search first, then get a section or the whole lesson. Only the numbers "
    "that get_claims gives as confirmed were recomputed."
)
FOR_DRAFTS = "Use check_text on the numbers in what you write yourself."
READ_ONLY = ToolAnnotations(read_only_hint=True, open_world_hint=False)
Markdown = Annotated[str, Field(description="A lesson, or any Markdown.")]
Checks = Annotated[str | None, Field(description="Quoted checks for it, in YAML.")]
Constants = Annotated[
    dict[str, str | int | float | list[Any]] | None,
    Field(description='Names for formulas, as {"link_rate": "40 Mbit/s"}.'),
]
LessonName = Annotated[str, Field(description="A lesson's id, slug or earlier name.")]
Offset = Annotated[int, Field(ge=0, description="The nextOffset of the last answer.")]
PageSize = Annotated[int, Field(ge=1, le=500)]


def make_server(cache: SiteCache | None) -> MCPServer:
    """With no site, it only checks the agent's own texts."""
    instructions = f"{INSTRUCTIONS} {FOR_DRAFTS}" if cache else FOR_DRAFTS
    server = MCPServer(
        "lessonpress", instructions=instructions, version=__version__, log_level="WARNING"
    )
    if cache:
        _add_site_tools(server, cache)
    _add_draft_tools(server)
    return server


@contextmanager
def _faults_as_errors() -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        faults = (f"{d.code}: {d.place.path}: {d.message} {d.hint}" for d in error.diagnostics)
        raise ToolError("\n".join(faults)) from error


def _add_draft_tools(server: MCPServer) -> None:
    tool = server.tool(annotations=READ_ONLY)

    @tool
    def check_text(text: Markdown, checks: Checks = None, constants: Constants = None) -> Answer:
        """Check the numbers in Markdown: its equations, tables and formula comments, such as
        `150 MB<!-- as size --> at 5 MB/s<!-- as rate --> takes 30 s<!-- = size / rate -->`.
        A number that is not listed as confirmed has not been verified."""
        with _faults_as_errors():
            return drafts.checked_draft(text, checks, constants or {})

    @tool
    def suggest_formulas(
        text: Markdown, checks: Checks = None, constants: Constants = None
    ) -> Answer:
        """Find how the unchecked numbers in Markdown follow from earlier ones. Gives the formulas,
        and the text with them as comments. Keep only those that say what you meant."""
        with _faults_as_errors():
            return drafts.suggested_formulas(text, checks, constants or {})


def _add_site_tools(server: MCPServer, cache: SiteCache) -> None:
    tool = server.tool(annotations=READ_ONLY)

    def ask(question: Callable[[SiteBuild], Answer]) -> Answer:
        with _faults_as_errors():
            return cache.query(question)

    @tool
    def list_lessons(topic: str | None = None, offset: Offset = 0, limit: PageSize = 100) -> Answer:
        """List the lessons in reading order, all of them or those of one topic."""
        return ask(lambda build: tools.lesson_list(build, topic, offset, limit))

    @tool
    def search_lessons(query: str, limit: Annotated[int, Field(ge=1, le=50)] = 10) -> Answer:
        """Find lessons by plain words, best first, each with its best section and an excerpt."""
        return ask(lambda build: tools.search_results(build, query, limit))

    @tool
    def get_lesson(id: LessonName) -> Answer:
        """Get a lesson's Markdown, with its version, licence, scope and list of sections."""
        return ask(lambda build: tools.whole_lesson(build.lesson(id)))

    @tool
    def get_section(id: LessonName, section: str) -> Answer:
        """Get the Markdown from one heading to the next. Name it as section-3, or by heading."""
        return ask(lambda build: tools.one_section(build.lesson(id), section))

    @tool
    def get_claims(
        id: LessonName, status: Status | None = None, offset: Offset = 0, limit: PageSize = 200
    ) -> Answer:
        """Get a lesson's numerical claims, each confirmed, refuted or unchecked, and why."""
        return ask(lambda build: tools.claim_list(build.lesson(id), status, offset, limit))
