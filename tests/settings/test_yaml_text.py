import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_game.core.errors import UserError
from voice_game.settings.tree import location_of, to_data
from voice_game.settings.yaml_text import MAX_BYTES, MAX_DEPTH, read_document


def write(folder: Path, content: str | bytes) -> Path:
    path = folder / "file.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("text", ["No", "on", "19:30", "007", "1e3", "2020-01-01", "Null", ".inf"])
def test_values_stay_text(tmp_path, text):
    assert to_data(read_document(write(tmp_path, f"{text}: {text}"))) == {text: text}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("\u201cUSB: #2, left\u201d  # why", "USB: #2, left"),
        ("\u2018Mia\u2019", "Mia"),
        ("O\u2019Brien", "O'Brien"),
        ("\u201cO\u2019Brien\u201d", "O'Brien"),
        ("[\u201cMia\u201d, \u201eLeo\u201c]", ["Mia", "Leo"]),
        ("", None),
        ("~", None),
        ('""', ""),
    ],
)
def test_quotes_and_blanks(tmp_path, typed, value):
    assert to_data(read_document(write(tmp_path, f"key: {typed}"))) == {"key": value}


def test_each_value_knows_its_line(tmp_path):
    document = read_document(write(tmp_path, "# note\r\n\r\nsteps:\r\n- a: 1\r\n  b: 2\r\n- c\r\n"))
    assert [location_of(document, "steps", *steps).line for steps in [(), (0, "b"), (1,)]] == [
        3,
        5,
        6,
    ]


def test_aliases_and_merges_work_within_the_limit(tmp_path):
    document = read_document(write(tmp_path, "a: &x {p: 1, q: 2}\nb: {q: 3, <<: *x}"))
    assert to_data(document) == {"a": {"p": "1", "q": "2"}, "b": {"p": "1", "q": "3"}}


def doubling_aliases(levels: int) -> str:
    lines = [f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]" for n in range(1, levels)]
    return "\n".join(["a0: &a0 x", *lines])


REFUSALS = {
    "size": ("#" * (MAX_BYTES + 1), "larger than the limit of 256 KB"),
    "nesting": ("a: " + "[" * 100_000, f":1: .*limit of {MAX_DEPTH} levels"),
    "aliases": (doubling_aliases(40), r":\d+: aliases repeat more than the limit"),
    "alias to itself": ("a: 1\nb: &x [*x]", ":2: .*refers to nothing"),
    "tag": ("a: 1\nb: !!python/none x", ":2: .*YAML tag"),
    "key twice": ("a: 1\nb: 2\na: 3", ':3: "a" is already on line 1'),
    "two documents": ("a: 1\n---\nb: 2", ":3: a second document"),
    "open bracket": ("a: 1\nb: [x, y\nc: 2\n", r':2: .*Close each "\["'),
    "open quote": ('a: 1\nb: "x\nc: 2\n', ":2: .*Close each quote"),
    "no space after colon": ("a: 1\nb:2\nc: 3\n", ':2: .*"b:2".*space after'),
    "colon in text": ("a: 1\nb: USB: Audio (hw:1,0)\n", ":2: .*or a colon in quotes"),
    "out of line": ("a:\n    b: 1\n  c: 2\n", ":3: .*lines up"),
    "list as a key": ("[a]: 1", ":1: a key is missing"),
    "binary": (b"a: 1\nPK\x03\x04\x00", ":2: .*not text"),
    "rich text": ("{\\rtf1\\ansi players}", ":1: this is a rich text file"),
    "mixed encodings": ("a: Zoë\n".encode() + "b: Zoë".encode("cp1252"), ":2: a letter here"),
}


@pytest.mark.parametrize(("content", "message"), REFUSALS.values(), ids=REFUSALS)
def test_refusals_name_the_place_and_the_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=f"file.yaml.*{message}"):
        read_document(write(tmp_path, content))


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(UserError, match="no such file"):
        read_document(tmp_path / "absent.yaml")
    with pytest.raises(UserError, match="is a folder"):
        read_document(tmp_path)


FRAGMENTS = [*"[]{},#?|>'\"\\%\t\n é\u201c\u201d", "a", ": ", "- ", "&a ", "*a", "---", "<<: "]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=20) | st.lists(st.sampled_from(FRAGMENTS), max_size=15).map("".join))
def test_any_file_is_read_or_refused_but_never_crashes(tmp_path_factory, content):
    path = write(tmp_path_factory.getbasetemp(), content)
    with contextlib.suppress(UserError):
        assert read_document(path).location.path == path
