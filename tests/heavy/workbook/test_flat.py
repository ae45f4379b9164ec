from tests.heavy.workbook.live import Edit, assert_live, seeded
from workings import catalog
from workings.core.schema import has_batch


def test_every_calculator_of_plain_numbers_follows_its_inputs(tmp_path):
    flat = [each for each in catalog.everything() if has_batch(each) and each.name != "business-case"]
    edits = [
        Edit(each.name, each.example, seeded(each.example, each.example, seed)) for each in flat for seed in (1, 2)
    ]
    assert len(edits) >= 26
    assert_live(edits, tmp_path)
