import pytest

from wayline.service.core.errors import BadFiles
from wayline.service.core.project.waivers import Waiver, add_waivers, read_waivers


def waiver(scenario, reason="Why"):
    return Waiver(feature="a.feature", scenario=scenario, reason=reason, by="ann", fingerprint="f")


@pytest.mark.parametrize("reason", ['a "quote" and \\', "two\nlines\r\n", "'''", "ünï 🙂 \x7f\x01"])
def test_a_reason_stays_text(reason):
    assert read_waivers("w", add_waivers(b"", [waiver("A", reason)])) == [waiver("A", reason)]


def test_a_new_waiver_replaces_its_scenarios_and_keeps_the_rest_of_a_file_as_it_was_saved():
    saved = b"\xef\xbb\xbf# ours\n" + add_waivers(b"", [waiver("A"), waiver("B")]).rstrip()
    changed = add_waivers(saved.replace(b"\n", b"\r\n"), [waiver("A", "Newer")])
    assert read_waivers("w", changed) == [waiver("B"), waiver("A", "Newer")]
    assert changed.startswith(b"# ours\r\n")
    assert changed.count(b"\n") == changed.count(b"\r\n")


def test_a_waiver_with_no_reason_is_refused_at_its_line():
    with pytest.raises(BadFiles, match="w:4: reason is empty"):
        read_waivers("w", b'[[waivers]]\nfeature = "a"\nscenario = "A"\nreason = " "\nfingerprint = "f"')
