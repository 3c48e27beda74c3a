"""The examples of docs/writing-lessons.md, joined into one lesson."""

from pathlib import Path

from markdown_it import MarkdownIt

MANUAL = Path(__file__).parents[1] / "docs" / "writing-lessons.md"
BIBLIOGRAPHY = r"""
@article{bengio2003,
  author = {Bengio, Yoshua and Ducharme, R{\'e}jean and Vincent, Pascal and Jauvin, Christian},
  title = {A Neural Probabilistic Language Model},
  journal = {Journal of Machine Learning Research}, volume = 3, pages = {1137--1155}, year = 2003,
  url = {https://www.jmlr.org/papers/v3/bengio03a.html}}
@misc{vaswani2017,
  author = {Ashish Vaswani and others}, title = {Attention Is All You Need}, year = 2017,
  eprint = {1706.03762}, archivePrefix = {arXiv}}
"""
IMAGE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="60">'
    '<path d="M0 5L170 30H0h170L0 55M170 20h69v20h-69z" fill="none" stroke="gray"/></svg>'
)


def examples_of(name):
    """The Markdown examples of a page in docs/."""
    tokens = MarkdownIt().parse(MANUAL.with_name(name).read_text("utf-8"))
    return [token.content for token in tokens if token.info == "markdown"]


def write_manual_lesson(project, templates="material", **configuration):
    examples = examples_of(MANUAL.name)
    options = f"search: false\nbibliography: references.bib\ntemplates: {templates}"
    project.configure(options, **configuration)
    project.write("references.bib", BIBLIOGRAPHY)
    project.write("content/lessons/lookup.svg", IMAGE)
    project.lesson("manual", "\n".join(examples))
