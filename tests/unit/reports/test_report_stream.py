import base64
import io
import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wayline.service.core.errors import BadFiles
from wayline.service.core.reports.read import read_report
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
