from lessonpress.numeric import conversion, units
from lessonpress.numeric.conversion import in_root_units


def test_pint_knows_every_unit_and_agrees_on_its_kind():
    dimensions = {}
    for spelled in units._table().values():
        for unit in spelled:
            if unit.kind not in ("money", "count"):
                roots = in_root_units({unit: 1})[1]
                assert roots, unit
                assert dimensions.setdefault(unit.kind, roots) == roots, unit


def test_pint_agrees_with_the_sizes_that_spare_us_loading_it():
    for root, sizes in conversion._EVERYDAY.items():
        for name, size in sizes.items():
            quantity = conversion._registry().Quantity(1, name).to_root_units()
            assert (quantity.magnitude, str(quantity.units)) == (size, root)


def test_everyday_words_are_not_units():
    words = "a an as at am be by do go he if is it me my no of on or so to up we apples pens "
    words += "cats mats pets fans maps Tamp ramp farm man men pm's ups fat pat Mrs Ms PM PC TV"
    assert [word for word in words.split() if units.find_unit(word)] == []
