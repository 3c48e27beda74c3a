"""Notebooks to test with, and what a reader sees of a built page."""

import json
from base64 import b64encode

from selectolax.lexbor import LexborHTMLParser

PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c6360606060000000050001a5f645400000000049454e44ae426082"
)


def picture(mark=b""):
    return {"image/png": b64encode(PNG + mark).decode(), "text/plain": "<Figure size 1x1>"}


def text_cell(source, kind="markdown", **fields):
    return {"cell_type": kind, "metadata": {}, "source": source.splitlines(keepends=True)} | fields


def code_cell(source, *outputs, **metadata):
    outputs = [
        {"output_type": "stream", "name": "stdout", "text": output}
        if isinstance(output, str)
        else output
        if "output_type" in output
        else {"output_type": "display_data", "data": output, "metadata": {}}
        for output in outputs
    ]
    return text_cell(source, "code", outputs=outputs, metadata=metadata)


def notebook(*cells, **metadata):
    fields = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(fields, indent=1, ensure_ascii=False).encode()


class Page:
    def __init__(self, project, slug):
        self.root = LexborHTMLParser(project.page(slug)).css_first("article")

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in self.root.css(selector)]

    @property
    def links(self):
        return {" ".join(a.text().split()): a.attrs["href"] for a in self.root.css("a[href]")}

    @property
    def prose(self):
        """Its text without code, formulas and the notes on claims."""
        copy = LexborHTMLParser(self.root.html)
        for node in reversed(copy.css("pre, code, math, script, .lp-claim")):
            node.decompose()
        return " ".join(copy.text().split())


def leaks(project, word=b"SECRET"):
    return [path for path, data in project.files().items() if word in data]


def faults(result):
    return sorted((d["code"], d["path"].rpartition("/")[2], d["line"]) for d in result.diagnostics)
