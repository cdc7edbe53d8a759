"""Listings as people save them, and program files that have come to harm."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, said

from ti99roll import Basic, Console
from ti99roll.basic.files.listing import read_listing
from ti99roll.system.assets import asset_text

LISTING = """\
100 A$="ONE, TWO AND THREE MAKE SIX"
110 IF LEN(A$)>1000000 THEN 100 ELSE 120
120 PRINT A$
"""


@pytest.fixture
def file(tmp_path):
    def write(data):
        (tmp_path / "GAME").write_bytes(data)
        return tmp_path / "GAME"

    return write


def wrapped(width):
    rows = (
        line[at : at + width] for line in LISTING.splitlines() for at in range(0, len(line), width)
    )
    return "\n".join(row.rstrip() for row in rows)


def records(lines, width):
    sector = b"".join(bytes([len(line)]) + line for line in lines) + b"\xff"
    return (b"\7TIFILES\0\1\x80\3\0" + bytes([width])).ljust(128, b"\0") + sector.ljust(256, b"\0")


SAVED = {
    "windows": ("\ufeff" + LISTING.replace("\n", "\r\n") + "\x1a").encode(),
    "mac": LISTING.replace("\n", "\r").encode(),
    "utf-16": LISTING.encode("utf-16"),
    "indented": textwrap.indent(LISTING.replace("\n", " \n\n"), "\t ").encode(),
    "no space": LISTING.replace("100 A", "100A").replace("120 P", "120\tP").encode(),
    "word processor": LISTING.replace('="', "=\u201c")
    .replace('"', "\u201d")
    .replace(" ", "\xa0")
    .encode(),
    "for pasting": f"#!/bin/tibasic\nNEW\n{LISTING}RUN".encode(),
    "remarks": f"90 REM \u0416 \n{LISTING}".encode() + b"130 REM \xe9",
    "28 columns": wrapped(28).encode(),
    "32 columns": wrapped(32).encode(),
    "listed to a disk": records(LISTING.encode().splitlines(), 80),
    "out of order": "".join(["120 STOP\n", *reversed(LISTING.splitlines(True))]).encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_listing_reads_alike_however_it_was_saved(file, how):
    console = Console(Basic.load(file(SAVED[how]), speed=1000))
    console.press("")
    assert said(console) == ["ONE, TWO AND THREE MAKE SIX", "** DONE **"]


@pytest.mark.parametrize("code", [b"\x80", "\x80".encode()])
def test_graphics_within_a_string_keep_their_codes(cli, file, code):
    cells = cli("basic", file(b'1 PRINT "' + code + b'";\n2 INPUT A'), "--json").json["cells"]
    assert cells[23 * 32 + 2] == 128


def test_a_file_for_merging_runs_too(cli, file):
    merge = records([b"\0\x0a\x9c\xc8\x0242\0", b"\xff\xff"], 163)
    assert cli("basic", file(merge), "--json").json["screen"][19].strip() == "42"


PRINT, COLON, EQUALS, QUOTED, BARE = b"\x9c", b"\xb5", b"\xbe", b"\xc7", b"\xc8"
CHARSET, SEPARATOR = b"\x9d\xc8\7CHARSET", b"\x82"


@pytest.mark.parametrize(
    ("lines", "dialect"),
    [
        ([PRINT + QUOTED + b"\2OR"], "basic"),
        ([b"OR" + EQUALS + BARE + b"\0011", PRINT + b"OR" + COLON * 2], "basic"),
        ([b"OR" + EQUALS + BARE + b"\0011" + SEPARATOR + PRINT + b"OR"], "extended"),
        ([CHARSET, PRINT + COLON * 2 + b"A"], "extended"),
        ([b"\x83 A REMARK"], "extended"),
        ([b"\x9a@ A REMARK"], "basic"),
    ],
    ids=["word in a string", "word as a name", "the same, extended", "colons", "!", "REM@"],
)
def test_tokens_mean_what_they_did_when_they_were_saved(cli, file, lines, dialect):
    merge = records([b"\0%c%s\0" % each for each in enumerate(lines, 1)], 163)
    found = cli("basic", file(merge), "--json").json
    assert (found["dialect"], found["error"]) == (dialect, None)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear Ann,\nhello", "no BASIC program"),
        (bytes(range(256)) * 9, "no BASIC program"),
        (b"10 END\nPRINT 5\n", "line 2 of its text, after 10"),
        (b"10 DATA 1,2,\n  4,5,6", "line 2 of its text"),
        (b"10 END\n40000 END", "line 40000"),
        ('10 END\n20 PRINT "\u20ac"'.encode(), "in line 20"),
        (b"10 END\n20 A=" + b"1+" * 999, "in line 20"),
        (b"10 END\n" * 50_000, "too large"),
        (bytes(3_000_000), "too large"),
        ((DATA / "stripes.bin").read_bytes()[:-9], "cut short"),
        ((DATA / "greet.tfi").read_bytes()[:200], "cut short"),
        ((DATA / "two.dsk").read_bytes(), "--program: GLIDE, GREET"),
    ],
    ids=range(13),
)
def test_a_file_with_no_program_gets_its_cause_and_status_2(cli, file, data, cause):
    outcome = cli("basic", file(data), "--json")
    assert (outcome.status, cause in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"program": "NOSUCH"}, "It has GLIDE, GREET"),
        ({"program": "GREET", "dialect": "cobol"}, "dialect"),
        ({"program": "GREET", "speed": 0}, "speed"),
        ({"program": "GREET", "seed": -1}, "seed"),
    ],
)
def test_a_bad_argument_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Basic.load(DATA / "two.dsk", **options)


@settings(max_examples=200)
@given(
    st.sampled_from(["stripes.bin", "glide.v9t9", "glide-long.tfi", "two.dsk"]),
    st.integers(0, 900),
    st.binary(min_size=1, max_size=3),
)
def test_any_damage_gives_a_program_or_a_clear_error(tmp_path, name, place, patch):
    data = bytearray((DATA / name).read_bytes())
    data[place % len(data) : place % len(data) + len(patch)] = patch
    (tmp_path / name).write_bytes(data)
    try:
        program = Basic.load(tmp_path / name, None, "GLIDE" if "dsk" in name else None, 100)
    except ValueError as error:
        assert str(error).startswith(str(tmp_path))
    else:
        Console(program).step(5)


@pytest.mark.parametrize("width", [28, 32, 40, 64, 72, 80])
@pytest.mark.parametrize("finish", [str, str.rstrip])
def test_our_own_listing_survives_any_printer(width, finish):
    lines = asset_text("ROLLFIVE.BAS").splitlines()
    rows = (finish(line[at : at + width]) for line in lines for at in range(0, len(line), width))
    assert list(read_listing("\f" + "\n".join(rows)).listing(False).values()) == list(
        read_listing("\n".join(lines)).listing(False).values()
    )
