import bz2
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.files import InputFile
from indexer.limits import LIMITS, MEGABYTE
from indexer.problems import InputError, LimitError

TEXT = "title,说明\r\nBeijing,北京是中国的首都\r\n"


def zipped(*members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.md", "About this export")
        archive.writestr("__MACOSX/._0", b"\x00\x05\x16\x07")
        for number, member in enumerate(members):
            archive.writestr(f"data/{number}", member)
    return stream.getvalue()


def tarred(*members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for number, member in enumerate(members):
            entry = tarfile.TarInfo(f"./part_{number}.ndjson")
            entry.size = len(member)
            archive.addfile(entry, io.BytesIO(member))
    return stream.getvalue()


PACKERS = [bytes, gzip.compress, bz2.compress, lzma.compress, zipped, tarred]


def text_of(file):
    with file.text() as text:
        return text.read()


@pytest.mark.parametrize("pack", PACKERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_every_packing_and_encoding_gives_the_same_text(tmp_path, pack, encoding):
    path = tmp_path / "misnamed.txt"
    path.write_bytes(pack(TEXT.encode(encoding)))
    assert text_of(InputFile(path)) == text_of(InputFile(path.read_bytes())) == TEXT


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_the_files_of_an_archive_do_not_run_together(pack):
    file = InputFile(pack(b'{"n": 1}', gzip.compress(b'{"n": 2}\n')))
    assert list(file.json_lines()) == [(1, {"n": 1}), (2, {"n": 2})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gb18030"])
def test_a_sample_that_ends_inside_a_character_is_still_recognised(encoding):
    text = "上海和北京都是大城市, " * 60_000
    assert text_of(InputFile(text.encode(encoding))) == text


def test_accents_are_not_read_as_chinese():
    text = "title\nZoë Tâfô-Tuçbâsî\n"
    assert text_of(InputFile(text.encode())) == text


def test_a_named_encoding_is_used_and_checked():
    assert text_of(InputFile("臺北".encode("big5"), "big5")) == "臺北"
    with pytest.raises(InputError, match="Unknown encoding"):
        text_of(InputFile(b"a", "klingon"))
    with pytest.raises(InputError, match="name its encoding"):
        text_of(InputFile(TEXT.encode("gb18030"), "utf-8"))


def test_one_damaged_line_does_not_garble_the_others():
    bad, text = [], "范冰冰，山东青岛人，是中国的影视演员、制片人和歌手。\n"
    lines = InputFile(text.encode() * 9 + b"caf\xe9 \xff\n").lines(bad.append)
    assert [line for _, line in lines] == [text] * 9
    assert "encoding" in bad[0].reason


def test_bad_json_lines_are_reported_with_their_numbers():
    bad = []
    file = InputFile(b'{"n": 1}\n\nnot json\n[1]\n"\xff"\n{"n": 2}\n{"n": "cu', "utf-8", "up.jsonl")
    assert list(file.json_lines(bad.append)) == [(1, {"n": 1}), (6, {"n": 2})]
    assert [row.line for row in bad] == [3, 4, 5, 7]
    assert "cut short" in bad[-1].reason
    with pytest.raises(InputError, match=r"up\.jsonl, line 3"):
        list(file.json_lines())


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, tarred])
def test_a_truncated_download_gives_its_whole_lines_and_then_advice(pack):
    numbers = random.Random(0)
    lines = [f"{numbers.random()}\n" for _ in range(20_000)]
    packed = pack("".join(lines).encode())
    read = []
    with pytest.raises(InputError, match=r"cut short.*again"):
        read.extend(line for _, line in InputFile(packed[: len(packed) // 2]).lines())
    assert len(read) > 3000
    assert read == lines[: len(read)]


def test_an_overlong_line_is_reported_and_passed_over():
    bad = []
    content = b"0123456789\r\n" + b"x" * 50 + b"\nlast"
    file = InputFile(content, limits=replace(LIMITS, line_characters=10))
    assert list(file.lines(bad.append)) == [(1, "0123456789\r\n"), (3, "last")]
    assert [(row.line, "longer than 10" in row.reason) for row in bad] == [(2, True)]


def test_a_bomb_is_refused_but_a_large_real_file_is_not(tmp_path):
    limits = replace(LIMITS, unpacked_bytes=2 * MEGABYTE)
    (bomb := tmp_path / "bomb").write_bytes(bz2.compress(b"\n" * 4 * MEGABYTE))
    real_text = random.Random(0).randbytes(MEGABYTE + 1).hex()
    (real := tmp_path / "real").write_bytes(gzip.compress(real_text.encode(), 1))
    assert text_of(InputFile(real, limits=limits)) == real_text
    with pytest.raises(LimitError, match="unpacks to more"):
        next(InputFile(bomb, limits=limits).lines())


def test_an_upload_unpacks_to_no_more_than_an_upload_may_hold():
    file = InputFile(gzip.compress(b"a\n" * 1000), limits=replace(LIMITS, upload_bytes=1000))
    with pytest.raises(LimitError):
        text_of(file)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"Cannot read .*absent"):
        text_of(InputFile(tmp_path / "absent"))
    with pytest.raises(InputError, match="folder"):
        text_of(InputFile(tmp_path))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.dictionaries(st.text(max_size=5), st.text(max_size=20), max_size=3), max_size=5),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-16", "gb18030"]),
)
def test_json_lines_survive_any_text(records, line_end, encoding):
    text = "".join(json.dumps(record, ensure_ascii=False) + line_end for record in records)
    file = InputFile(gzip.compress(text.encode(encoding)), encoding)
    assert list(file.json_lines()) == list(enumerate(records, 1))
