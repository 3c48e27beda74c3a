"""Authors' text stays text."""


def escaped(text: str) -> str:
    """Safe in an element, and in an attribute between double quotes."""
    if "&" in text or "<" in text or ">" in text or '"' in text:
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return text.replace('"', "&quot;")
    return text
