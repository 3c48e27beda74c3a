"""The project that `lessonpress init` writes."""

import json
from importlib.metadata import distribution
from urllib.parse import urlsplit

from lessonpress import __version__


def install_requirement() -> str:
    """How a CI machine gets this same Lessonpress: from the repository that it came from."""
    origin = json.loads(distribution("lessonpress").read_text("direct_url.json") or "{}")
    if not origin:
        return f"lessonpress=={__version__}"
    url = urlsplit(origin["url"])
    if url.scheme == "file":
        # By its bare name, pip would fetch whatever package an index has under it.
        return (
            "# Lessonpress was installed from a local path, which CI cannot reach. Name its\n"
            "# repository or its wheel here: lessonpress @ git+https://HOST/PATH@COMMIT"
        )
    address = url._replace(netloc=url.netloc.rpartition("@")[2]).geturl()
    if vcs := origin.get("vcs_info"):
        address = f"{vcs['vcs']}+{address}@{vcs['commit_id']}"
    return f"lessonpress @ {address}"
