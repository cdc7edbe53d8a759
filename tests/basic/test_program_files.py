"""Listings as people save them, and program files that have come to harm."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, said

from ti99roll import Basic, Console

LISTING = """\
100 A$="ONE, TWO AND THREE MAKE SIX"
110 IF LEN(A$)>1000000 THEN 100 ELSE 120
120 PRINT A$
"""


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
    "under a title": f"3D MAZE\nby A. N. Other, 1983\n\n{LISTING}".encode(),
    "in Markdown": f"# Sum\n\n1. Type this:\n\n```basic\n{LISTING}```\n\nThen RUN it.".encode(),
    "indented and wrapped": textwrap.indent(wrapped(28), "    ").encode(),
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


@pytest.mark.parametrize("form", ["with a header", "as sectors", "as records"])
def test_files_of_records_run_with_a_header_or_without(cli, file, form):
    merge = [b"\0\x0a\x9c\xc8\x0242\0", b"\xff\xff"]
    long = [bytes.fromhex("abcd37cb37ce000537d5"), bytes.fromhex("000a37d0069cc802343200")]
    for lines, width in ((merge, 163), (long, 254)):
        forms = {
            "with a header": records(lines, width),
            "as sectors": records(lines, width)[128:],
            "as records": b"".join(bytes([len(line)]) + line for line in lines),
        }
        assert cli("basic", file(forms[form]), "--json").json["screen"][19].strip() == "42"


def test_the_later_of_two_lines_is_used_with_a_notice(cli, file):
    outcome = cli("basic", file(b"10 PRINT 1\n20 PRINT 2\n20 PRINT 3"), "--json")
    assert [row.strip() for row in outcome.json["screen"][18:20]] == ["1", "3"]
    assert "line 20 is there twice" in outcome.err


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
        (b'10 PRINT "A"\n20 PRINT "B"\n\n20\n\n30 END', "line 4 of its text"),
        (b'10 PRINT "A LONGER LINE"\n20 END\n20\n30 END', "line 3 of its text"),
        (b'10 PRINT "WELCOME TO THE\nGAME OF THE YEAR, AND ENJOY"', "line 2 of its text"),
        (b'PRINT "A"\n20 END', "line 1 of its text"),
        (b"10 PRINT \x93HELLO\x94", "in line 10 that is not UTF-8. Save it as UTF-8"),
        (b'10 END\n20 PRINT "DON\x92T"', "in line 20 that is not UTF-8"),
        (b"10 END\n20 DATA CAF\xc9", "in line 20 that is not UTF-8"),
        (LISTING.encode("utf-16-le"), "line 1, as UTF-16 does. Save it as UTF-8"),
        (LISTING.encode("utf-16-be"), "line 1, as UTF-16 does. Save it as UTF-8"),
        (b'TOP:\n PRINT "HI"\n GOTO TOP', "no line numbers"),
        (b"HXCPICFE".ljust(3_000_000, b"\xff"), "an HFE disk image"),
        ((bytes(16) + b"\xfe").ljust(260_240, b"\0"), "a PC99 track dump"),
        (b"ZXTape!\x1a\1\x14", "a TZX tape image"),
        (b"\7TIFILES\0\1\2\2\0\x80".ljust(128, b"\0") + b"\x80" * 256, "an Archiver file"),
        (b"# ti99roll listing, version 3\n10 END", "a newer version"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_with_no_program_gets_its_cause_and_status_2(cli, file, data, cause):
    outcome = cli("basic", file(data), "--json")
    assert outcome.status == 2
    assert cause in outcome.err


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
