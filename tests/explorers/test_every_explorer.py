from base64 import b64decode

import pytest

from dtcourse import explorers
from dtcourse.explorers.base import WIDGET_VIEW
from dtcourse.plots import text_faults

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(params=sorted(explorers.all_explorers()))
def explorer(request):
    return getattr(explorers, request.param)()


def stops(control):
    """The trait that moves a control, and its values at both ends and in the middle."""
    if hasattr(control, "options"):
        return "index", [0, len(control.options) // 2, len(control.options) - 1]
    if hasattr(control, "min"):
        return "value", [control.min, (control.min + control.max) / 2, control.max]
    return "value", [False, True]


def test_each_control_changes_the_picture_over_its_whole_range(explorer):
    for name, control in explorer.controls.items():
        start, pictures = control.value, {bytes(explorer.image.value)}
        trait, values = stops(control)
        for value in values:
            setattr(control, trait, value)
            pictures.add(bytes(explorer.image.value))
            assert explorer.words, name
        control.value = start
        assert control.description, name
        assert len(pictures) > 1, name


def test_a_legible_picture_and_its_alt_text_stay_where_no_kernel_runs(explorer):
    data, metadata = explorer._repr_mimebundle_()
    assert b64decode(data["image/png"]).startswith(b"\x89PNG")
    assert data["text/plain"] == metadata["image/png"]["alt"] == explorer.alt
    assert data[WIDGET_VIEW]["model_id"] == explorer.widget.model_id
    with explorer.posed() as figure:
        assert text_faults(figure) == []
