"""Ranked search over text in memory, by SQLite's FTS5."""

import re
import sqlite3

MAX_QUERY_WORDS = 32
TITLE_WEIGHT = 10
# Chinese and Japanese put no spaces between words, so each character is a token.
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")
GAP = "\u200b"


def _spaced(text: str) -> str:
    return text if text.isascii() else UNSPACED.sub(rf"{GAP}\g<0>{GAP}", text)


class TextIndex:
    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", check_same_thread=False)
        self._db.execute(
            "CREATE VIRTUAL TABLE texts USING fts5(title, body, tokenize='porter unicode61')"
        )

    def __del__(self) -> None:
        self._db.close()

    def add(self, row: int, title: str, body: str) -> None:
        values = (row, _spaced(title), _spaced(body))
        self._db.execute("INSERT INTO texts(rowid, title, body) VALUES (?, ?, ?)", values)

    def search(self, query: str, limit: int) -> list[tuple[int, str]]:
        """Rows with an excerpt, best first. Rows that hold every word come before the rest."""
        # Quotes keep each word from being read as FTS5 syntax.
        words = [f'"{_spaced(word)}"' for word in re.findall(r"\w+", query)[:MAX_QUERY_WORDS]]
        found: dict[int, str] = {}
        for operator in (" AND ", " OR ")[: len(words)]:
            if len(found) < limit:
                for row, excerpt in self._db.execute(
                    "SELECT rowid, snippet(texts, 1, '', '', '…', 40) FROM texts "
                    f"WHERE texts MATCH ? AND rank MATCH 'bm25({TITLE_WEIGHT}, 1)' "
                    "ORDER BY rank LIMIT ?",
                    (operator.join(words), limit),
                ):
                    found.setdefault(row, " ".join(excerpt.replace(GAP, "").split()))
        return list(found.items())[:limit]
