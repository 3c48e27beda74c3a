"""Dates as authors type them."""

import re
from datetime import date, datetime

ISO_ORDER = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ].*)?")


class AmbiguousDateError(ValueError):
    pass


def parse_date(text: str) -> date:
    """Raises ValueError for what is no date, and AmbiguousDateError for what could be two."""
    if match := ISO_ORDER.fullmatch(text):
        return date(*map(int, match.groups()))
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    from dateutil.parser import parse

    # A part that was not typed comes from the default, so two defaults expose it.
    try:
        readings = {
            parse(text[:100], default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
            for day_first in (False, True)
        }
    except OverflowError as error:
        raise ValueError(text) from error
    if len(readings) > 1 or not re.search(r"\d{4}", text):
        raise AmbiguousDateError(text)
    return readings.pop()
