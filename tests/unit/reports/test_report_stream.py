import base64
import codecs
import io
import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayline.service.core.errors import BadFiles, BadInput
from wayline.service.core.reports import brief, pieces
from wayline.service.core.reports.read import read_pieces, read_report
from wayline.service.host import report_stream
from wayline.workers.suites.plugin_report import read_plugin_report

WITH_ATTACHMENTS = partial(read_report, "report", attachments=True)


def streamed(content, read=WITH_ATTACHMENTS):
    return report_stream.read_streamed("report", io.BytesIO(content), read)


def scenario(name, status, picture, error=None):
    embeddings = [{"mime_type": "image/png", "data": base64.b64encode(picture).decode()}]
    step = {"name": name, "result": {"status": status, "error_message": error}, "embeddings": embeddings}
    return {"name": name, "steps": [step]}


def report(*scenarios, **style):
    return json.dumps([{"uri": "a.feature", "elements": scenarios}], **style).encode()


def attached(result):
    return [piece.content for scenario in result.scenarios for part in scenario.parts for piece in part.attachments]


TRICKY_TEXT = st.lists(st.sampled_from(['"data": "', '"body":"', "\\", '"', "\n", "é", "\ud800", "x"])).map("".join)


@given(TRICKY_TEXT, st.binary(), st.integers(1, 70), st.sampled_from([(",", ":"), (", ", " : ")]))
def test_a_report_reads_the_same_wherever_its_chunks_end(text, picture, chunk_bytes, separators):
    content = report(scenario(text, "failed", picture, text), separators=separators).replace(b"/", b"\\/")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(report_stream, "_CHUNK_BYTES", chunk_bytes)
        assert streamed(content) == WITH_ATTACHMENTS(content)


def test_every_stream_of_the_kit_reads_the_same_in_small_chunks(corpora, monkeypatch):
    monkeypatch.setattr(report_stream, "_CHUNK_BYTES", 61)
    contents = [file.read_bytes() for file in (corpora / "compatibility-kit").glob("*attachments/*.ndjson")]
    assert any(attached(streamed(content)) for content in contents)
    assert [streamed(content) for content in contents] == list(map(WITH_ATTACHMENTS, contents))


def test_a_failures_attachments_are_kept_first_and_those_left_out_say_so(monkeypatch):
    monkeypatch.setattr(report_stream, "MAX_ATTACHED_BYTES", 100)
    content = report(scenario("a", "passed", b"a" * 60), scenario("b", "failed", b"b" * 60))
    left_out, kept = attached(streamed(content))
    assert (b"was left out" in left_out, kept) == (True, b"b" * 60)


def test_a_report_that_ends_inside_an_attachment_is_no_pass():
    content = report(scenario("a", "passed", b"a" * 60), indent=1)
    cut = content[: content.index(b"YWFh") + 20]
    with pytest.raises(BadFiles, match=rf"report:{len(cut.splitlines())}: .* broken or cut short"):
        streamed(cut)
    line = b'{"path": "a.feature", "line": 1, "status": "passed", "parts": []}\n'
    assert streamed(line + b'{"parts": [{"attachments": [{"body": "YWFh', read_plugin_report).result == "failed"


def outcome(read):
    try:
        return read()
    except BadFiles as error:
        return error.message


@given(st.data(), st.integers(1, 40), st.sampled_from([None, 1]))
def test_a_report_in_pieces_reads_and_breaks_where_it_does_as_a_whole(data, size, indent):
    features = [{"uri": "é.feature", "elements": [scenario("a\\é", "failed", b"", "\ud800")], "x": [-1e-9, None]}] * 2
    content = json.dumps(features, indent=indent).replace("\\u00e9", "é").encode("utf-8-sig")
    place = data.draw(st.integers(len(codecs.BOM_UTF8) + 1, len(content)))
    content = content[:place] + data.draw(st.sampled_from([b"", b"\n", b"\0", b",", b"]", b"\xff"])) + content[place:]
    content = content[: data.draw(st.sampled_from([place, None]))]
    in_pieces = [content[start : start + size] for start in range(0, len(content), size)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pieces, "_OPENING_CHARACTERS", 1)
        found = outcome(lambda: read_pieces("report", in_pieces))
    assert found == outcome(lambda: read_report("report", content))
    try:
        json.loads(content.decode("utf-8-sig"))
    except ValueError:
        assert isinstance(found, str)


def test_a_broken_report_names_the_line_and_column_that_a_json_parser_does():
    content = report(*[scenario("a", "passed", b"")] * 50, indent=1)
    content = content.replace(b"}\n]", b'}, {"name": "b"} {}\n]')
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(content)
    with pytest.raises(BadFiles, match=f"report:{expected.value.lineno}:{expected.value.colno}: "):
        read_pieces("report", [content[start : start + 7] for start in range(0, len(content), 7)])


def test_an_import_keeps_all_that_it_sends_of_every_stream_of_the_kit(corpora):
    def sent(result):
        errors = [str(error) for error in result.outside_errors]
        return errors, [(it.status, str(it.error), [step.text for step in it.steps]) for it in result.scenarios]

    for file in (corpora / "compatibility-kit").glob("*/*.ndjson"):
        lines = file.read_bytes().replace(b'"success":true', b'"success":false').splitlines(keepends=True)
        assert sent(read_pieces("a", lines, keep=brief.SharedSteps().brief)) == sent(read_pieces("a", lines))


def test_results_that_no_request_could_hold_are_refused(monkeypatch):
    monkeypatch.setattr(brief, "MAX_IMPORT_BYTES", 10)
    brief.check_import_size(read_report("a", report(scenario("a", "failed", b"", "e" * 9))).scenarios)
    with pytest.raises(BadInput, match="11 characters"):
        brief.check_import_size(read_report("a", report(scenario("a", "failed", b"", "e" * 10))).scenarios)
