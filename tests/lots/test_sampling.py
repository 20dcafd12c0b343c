import pytest

from lotwise.errors import InputError
from lotwise.lots.sampling import SampleOptions
from tests.lots.lots import analyse, lot_of, readings, scattered

LOT = lot_of(readings(scattered(200)))


def sampled(**options):
    return [[part.id for part in group.sample.parts] for group in analyse(LOT, **options)[0].groups]


@pytest.mark.parametrize(("share", "confidence", "parts"), [(0.1, 0.9, 22), (0.01, 0.95, 299), (0.5, 0.75, 2)])
def test_the_size_follows_the_success_run_formula(share, confidence, parts):
    assert SampleOptions(defect_share=share, confidence=confidence).parts_needed() == parts


def test_each_group_gets_22_of_its_own_parts():
    result, parts = analyse(LOT)
    for group in result.groups:
        marked = {(part["row"], part["id"]) for part in parts if part["sampled"] and part["group"] == group.name}
        assert {(part.row, part.id) for part in group.sample.parts} == marked
        assert (len(marked), group.sample.defect_share) == (22, pytest.approx(0.0994, abs=1e-4))


def test_the_seed_fixes_the_draw_and_a_larger_sample_extends_it():
    assert sampled(seed=1) != sampled()
    assert [ids[:22] for ids in sampled(sample=SampleOptions(size=30))] == sampled()


def test_a_sample_that_uses_up_a_group_gets_a_note():
    result, _ = analyse(LOT, sample=SampleOptions(size=100))
    assert [group.sample.size for group in result.groups] == [100, 70]
    assert any("all of G2" in note for note in result.notes)


@pytest.mark.parametrize("options", [{"size": 5, "defect_share": 0.1}, {"defect_share": 1e-300}, {"confidence": 1}])
def test_a_plan_that_cannot_be_met_is_refused(options):
    with pytest.raises(InputError):
        SampleOptions(**options)
