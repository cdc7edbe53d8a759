"""A listing that is wrapped is the clean program, or a refusal that names the row."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ti99roll.basic.dialect import EXTENDED_BASIC
from ti99roll.basic.files.listing import read_listing
from ti99roll.system.assets import asset_text

ROLL_FIVE = asset_text("ROLLFIVE.BAS").splitlines()
# Their rows are apt to look like line numbers, commands and remarks.
STATEMENTS = [
    'PRINT "SCORE IS";TOTAL*1250',
    "DATA 100,200,300,400,5,6100,100,110,120,10",
    'PRINT "A" :: PRINT "B" :: CALL CLEAR :: PRINT "NEXT" :: RUN',
    'PRINT "WELCOME TO THE GAME OF THE YEAR, AND ENJOY 20 LEVELS"',
    "IF SCORE>1000000 AND LIVES<10 THEN 100 ELSE 110",
    "ON DIRECTION GOTO 100,110,120,130,140,150,160,170",
    'INPUT #1:NAME$ :: PRINT #2:NAME$;"NEW";LIST$ :: CALL CLEAR',
    "FOR COUNTER=1000 TO 20000 STEP 100 :: TOTAL=TOTAL+COUNTER*10 :: NEXT COUNTER",
    'CALL CHAR(128,"0010387CFE7C381000183C7EFF7E3C18001020304050607080")',
    "GOSUB 1000 :: GOSUB 2000 :: GOSUB 3000 :: GOSUB 100",
    "END",
]


def cut(line, width):
    return [line[at : at + width] for at in range(0, len(line), width)]


def cut_and_trimmed(line, width):
    return [row.rstrip() for row in cut(line, width)]


def between_words(line, width):
    return textwrap.wrap(line, width, break_long_words=False, break_on_hyphens=False)


def between_words_or_cut(line, width):
    return textwrap.wrap(line, width, break_on_hyphens=False)


WAYS = [cut, cut_and_trimmed, between_words, between_words_or_cut]


def read(rows):
    return read_listing("\n".join(rows)).listing(EXTENDED_BASIC)


def check(lines, wrap, width):
    rows = [row for line in lines for row in wrap(line, width)]
    try:
        program = read_listing("\n".join(rows))
    except ValueError as error:
        assert re.search("line [0-9]+ of its text", str(error))
        return
    # One row of exactly a usual width cannot tell how it was wrapped, and a notice then says so.
    if not any("read as wrapped" in notice for notice in program.notices):
        assert program.listing(EXTENDED_BASIC) == read(lines)


@settings(max_examples=40)
@given(st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=4), st.sampled_from(WAYS))
def test_at_any_width_it_is_the_same_program_or_a_refusal(statements, wrap):
    lines = [f"{100 + 10 * place} {line}" for place, line in enumerate(statements)]
    for width in range(8, 85):
        check(lines, wrap, width)


@pytest.mark.parametrize("wrap", WAYS)
def test_so_is_our_own_listing(wrap):
    for width in range(17, 100, 4):
        check(ROLL_FIVE, wrap, width)


@pytest.mark.parametrize("width", [28, 32, 40, 64, 72, 80])
@pytest.mark.parametrize("wrap", [cut, cut_and_trimmed])
def test_our_own_listing_survives_any_usual_printer(width, wrap):
    first, *rows = [row for line in ROLL_FIVE for row in wrap(line, width)]
    assert read([f"\f{first}", *rows]) == read(ROLL_FIVE)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (['20 PRINT "SCORE IS";TOTAL*12', "50"], 'PRINT "SCORE IS";TOTAL*1250'),
        (["20 DATA 1000,200,300,400,5,6", "10"], "DATA 1000,200,300,400,5,610"),
        (['20 PRINT "A" :: PRINT "B" ::', "CALL CLEAR"], 'PRINT "A" :: PRINT "B" :: CALL CLEAR'),
        (["20 A=1 ::", "   PRINT A"], "A=1 :: PRINT A"),
        (["20 IF TOTAL>SCORE THEN", "10 ELSE 10"], "IF TOTAL>SCORE THEN 10 ELSE 10"),
    ],
)
def test_rows_that_look_like_something_else_are_joined(rows, line):
    assert read(["10 END", *rows]) == {10: "END", 20: line}


@pytest.mark.parametrize(
    "lines",
    [
        ['10 PRINT "A QUOTE LEFT OPEN', "20 PRINT 2", '30 PRINT "B'],
        ["10 REM THE LONGEST LINE OF ALL", '20 PRNT "A"'],
        ["20 REM THE LONGEST LINE OF ALL", "10 PRINT 1"],
        ['10 PRINT "THE LONGEST LINE"', '20 ?"HI"'],
        ["10 PRINT ::", "20 PRINT 2"],
    ],
)
def test_lines_that_were_never_wrapped_stay_apart(lines):
    assert read_listing("\n".join(lines)).lines == {int(line[:2]): line[3:] for line in lines}
