"""Write site/units.json, which lets a browser compare a typed answer with the key in any unit."""

import json

from lessonpress.base.resources import SITE
from lessonpress.numeric import units
from lessonpress.numeric.conversion import in_root_units


def unit_table() -> str:
    """Each spelling has its size in root units, and their powers. After a +, it takes a prefix."""
    rows = []
    for spelling, unit in sorted(units._table().items()):
        size, roots = in_root_units(unit)
        powers = {root.name: power for root, power in roots.items()}
        entry = [float(f"{float(size):.15g}"), dict(sorted(powers.items()))]
        rows.append(f"{json.dumps(spelling)}: {json.dumps(entry)}")
    prefixes = {prefix: 10**tens * 2**twos for prefix, (tens, twos) in units._PREFIXES.items()}
    listed = ",\n".join(rows)
    return f'{{"prefixes": {json.dumps(prefixes)},\n"units": {{\n{listed}\n}}}}\n'


if __name__ == "__main__":
    (SITE / "units.json").write_text(unit_table(), "utf-8")
