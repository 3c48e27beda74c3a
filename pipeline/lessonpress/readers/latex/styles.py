"""What MathML can show and math-core cannot ask for, such as sizes and the space between rows.

A marker passes through the conversion as text, and is then applied to the element around it.
"""

import re

MARK = "\ue000"
_PART = re.compile(rf"(<mtext[^<>]*>{MARK}[^<>]*</mtext>|<[^<>]*>)")
_MARKER = re.compile(rf"<mtext[^<>]*>{MARK}([a-z]+):([A-Za-z0-9.,-]*)</mtext>")
_SMASHED = {"t": 'height="0"', "b": 'depth="0"'}
_SHIFTS = {"l": "-100%", "c": "-50%"}


def marker(style: str) -> str:
    return f"\\text{{{MARK}{style}}}"


def styled(style: str, tex: str) -> str:
    return f"{{{marker(style)}{{{tex}}}}}"


def with_styles(html: str) -> str:
    parts = _PART.split(html)
    opened: list[int] = []
    children: dict[int, list[int]] = {}
    endings: dict[int, str] = {}
    gaps: dict[int, str] = {}
    for index in range(1, len(parts), 2):
        part = parts[index]
        if found := _MARKER.fullmatch(part):
            kind, value = found.groups()
            parts[index] = _rule(*value.split(",")[:2]) if kind == "rule" else "<mrow></mrow>"
            around = {parts[i][1:4]: i for i in opened}
            if kind == "gap" and "mtr" in around:
                gaps[around["mtr"]] = value
            elif kind == "span" and "mtd" in around:
                parts[around["mtd"]] = f'<mtd columnspan="{value}">'
            elif opened[-1] == index - 2 and parts[index - 2] == "<mrow>" and kind != "rule":
                parts[index - 2], endings[index - 2] = _wrapper(kind, value)
        elif part.startswith("</") and opened:
            start = opened.pop()
            parts[index] = endings.get(start, part)
            for cell in children[start] if start in gaps else ():
                style = f' style="padding-bottom: calc(0.5ex + {gaps[start]});'
                tag = parts[cell] if " style=" in parts[cell] else parts[cell][:-1] + ' style="">'
                parts[cell] = tag.replace(' style="', style)
        elif not part.endswith(("/>", "</mtext>")):
            children.setdefault(opened[-1] if opened else 0, []).append(index)
            opened.append(index)
    return "".join(parts)


def _rule(width: str = "0", height: str = "0") -> str:
    return f'<mspace width="{width}" height="{height}" style="background: currentcolor"/>'


def _wrapper(kind: str, value: str) -> tuple[str, str]:
    if kind == "lap":
        shift = f'<mrow style="transform: translateX({_SHIFTS.get(value, 0)})">'
        return f'<mpadded width="0">{shift}', "</mrow></mpadded>"
    if kind == "smash":
        return f"<mpadded {_SMASHED.get(value, ' '.join(_SMASHED.values()))}>", "</mpadded>"
    colour = f"#{value}" if re.fullmatch(r"(?:[0-9A-Fa-f]{3}){1,2}", value) else value
    style = {
        "size": f"font-size: {value[:3]}%",
        "fill": f"background: {colour}; padding: 0.3em",
        "frame": f"border: 0.05em solid {colour}",
        "circle": "border: 0.05em solid; border-radius: 1em; padding: 0.15em 0.25em",
    }
    return f'<mrow style="{style.get(kind, "")}">', "</mrow>"
