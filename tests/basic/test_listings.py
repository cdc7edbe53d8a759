"""Running a listing: what the recorded cases leave out."""

import json
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, run, said, words

from ti99roll import Basic, Console
from ti99roll.basic.dialect import EXTENDED_BASIC
from ti99roll.basic.language.tokens import FUNCTIONS


@pytest.fixture
def basic(cli, tmp_path):
    def outcome(listing, *options):
        (tmp_path / "a.bas").write_text(listing)
        return cli("basic", tmp_path / "a.bas", "--speed", 1000, *options, "--json").json

    return outcome


@pytest.mark.parametrize(
    ("listing", "dialect"),
    [
        ('10 PRINT ::"A"::', "basic"),
        ("10 PI=3\n20 PRINT PI;MAX(1)", "basic"),
        ("10 A=1+\n20 REM A::B ! AND", "basic"),
        ("10 OPEN #1:A$", "basic"),
        ("10 A=1::B=2", "extended"),
        ("10 DISPLAY AT(1,1):A", "extended"),
        ("10 PRINT RPT$(A$,2)", "extended"),
        ("10 CALL MAGNIFY(2)", "extended"),
        ("10 CALL COLOR(1,2,2,3,2,2)", "extended"),
        ("10 IF A THEN END", "extended"),
    ],
)
def test_the_dialect_is_ti_basic_unless_the_program_needs_more(basic, listing, dialect):
    assert basic(listing)["dialect"] == dialect


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ('CALL LINK("GO")', "CALL LINK"),
        ('CALL LOAD("DSK1.CODE")', "CALL LOAD OF MACHINE CODE"),
        ("CALL INIT :: CALL LOAD(-31804,36,244)", "CALL LOAD OF MACHINE CODE"),
        ("CALL INIT :: CALL LOAD(-31952,255)", "CALL LOAD INTO THE PROGRAM"),
        ("CALL PEEK(-31952,A)", "CALL PEEK OF THE PROGRAM"),
        ("CALL POKEV(1,2)", "CALL POKEV"),
    ],
)
def test_what_is_out_stops_the_program_by_name_and_only_when_reached(basic, statement, name):
    outcome = basic(f'10 ON ERROR 10 :: PRINT "FIRST"\n20 {statement}')
    assert outcome["error"] == f"* {name} IS NOT SUPPORTED IN 20"
    assert "FIRST" in "".join(outcome["screen"])


HALVINGS = "\n".join(f"{n + 1} DEF F{n + 1}=F{n}+F{n}" for n in range(40))


@pytest.mark.parametrize(
    "listing",
    [
        "99 DIM A(30000)",
        "99 DIM A$(999,999,999)",
        "99 GOSUB 99",
        "98 DEF F(X)=F(X)\n99 A=F(1)",
        f"{HALVINGS}\n99 A=F40",
        f"99 A={'(' * 400}1{')' * 400}",
    ],
    ids=range(6),
)
def test_what_would_fill_the_console_is_its_own_error(basic, listing):
    basic("1 END")
    tracemalloc.start()
    error = basic(listing)["error"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert error == "* MEMORY FULL IN 99"
    assert peak < 5e6


def test_an_endless_loop_is_running_after_ten_minutes(basic):
    outcome = basic("10 A=SIN(1)\n20 GOTO 10")
    assert (outcome["state"], outcome["error"]) == ("running", None)


def test_json_has_the_cells_and_what_a_british_set_loses(basic):
    listing = '10 CALL CHAR(128,"FF")\n20 CALL HCHAR(2,1,128,3)\n30 INPUT A'
    outcome = basic(listing, "--standard", "pal", "--overscan", "on")
    assert (outcome["cells"][32:36], outcome["screen"][1]) == ([128] * 3 + [32], " " * 32)
    assert (outcome["state"], outcome["lost_dots"]) == ("waiting", 10)


GAME = """
10 RANDOMIZE :: CALL SPRITE(#1,65,2,9,9,RND*50,37)
20 CALL SOUND(200,440,0):: CALL KEY(0,K,S):: IF S=0 THEN 20
30 CALL POSITION(#1,Y,X):: PRINT K;Y;X;RND :: GOTO 20"""


def test_the_same_seed_and_keys_give_the_same_run_at_any_speed():
    runs = [said(run(GAME, "ab?", speed, seed=seed)) for speed, seed in [(1, 5), (1000, 5), (1, 6)]]
    assert runs[0] == runs[1] != runs[2]
    assert [row.split()[0] for row in runs[0]] == ["65", "66", "63"]


@pytest.mark.parametrize(("dialect", "frames"), [("basic", 170), ("extended", 220)])
def test_a_thousand_empty_turns_take_as_long_as_on_the_console(dialect, frames):
    console = Console(Basic.parse("10 FOR I=1 TO 1000\n20 NEXT I", dialect))
    console.step(frames - 10)
    assert not said(console)
    console.step(25)
    assert said(console)


def test_sprites_move_in_sixteenths_while_it_asks_and_jump_the_hidden_rows():
    console = run('10 CALL CHAR(96,"80"):: CALL SPRITE(#1,96,16,175,1,16,-8):: INPUT A', speed=1)
    places = []
    for _ in range(2):
        places.append(np.array(list(console.vdp.read_vram(0x300, 2))))
        console.step(20)
    assert ((places[1] - places[0]) % 256).tolist() == [20 + 32, 256 - 10]
    console.step(30)
    top, left = console.vdp.read_vram(0x300, 2)
    assert console.vdp.render()[top + 1, left] == 15


@pytest.mark.parametrize(("column", "flag"), [(1, "-1"), (2, "0")])
def test_coinc_all_is_the_chips_flag(column, flag):
    listing = f'10 CALL CHAR(96,"80"):: CALL SPRITE(#1,96,1,9,1,#2,96,2,9,{column})\n'
    assert said(run(listing + "20 CALL COINC(ALL,C):: PRINT C"))[0].strip() == flag


def test_held_keys_and_the_joystick_steer_a_game():
    console = run("10 CALL JOYST(1,X,Y):: CALL KEY(1,K,S):: DISPLAY AT(1,1):X;Y;K :: GOTO 10")
    console.hold("LEFT UP")
    console.step(5)
    assert words(console).startswith("-4 4")
    console.release()
    console.hold("Q")
    console.step(5)
    assert words(console) == "0 0 18"


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("LEFT LEFT X", "ABXD"),
        ("LEFT LEFT F2 X Y", "ABXYCD"),
        ("LEFT LEFT F1", "ABD"),
        ("F3 X", "X"),
        ("BACKSPACE BACKSPACE", "AB"),
        ("RIGHT ?", "ABCD ?"),
    ],
)
def test_a_reply_can_be_edited(keys, line):
    console = run('10 INPUT A$\n20 PRINT "[";A$;"]"', "abcd")
    console.press(f"{keys} ENTER")
    assert said(console)[:2] == [f"? {line}", f"[{line}]"]


def test_a_key_that_no_statement_saw_is_typed_where_the_program_next_asks():
    console = run("10 CALL KEY(3,K,S)\n20 INPUT A$\n30 PRINT A$", "ANN\n")
    assert said(console)[:2] == ["? ANN", "ANN"]


def test_say_speaks_the_words_that_we_have():
    def heard(phrase):
        console = run(f'10 CALL SAY("{phrase}")\n20 CALL KEY(0,K,S):: GOTO 20', speed=1)
        console.step(30)
        return np.trim_zeros(console.samples())

    assert len(heard("GAME OVER")) > 20_000
    assert np.array_equal(heard("#GAME OVER#+XYZZY"), heard("GAME OVER X Y Z Z Y"))


def test_a_programs_text_stays_text():
    console = run('10 PRINT "{0.__class__}%s\\n"\n20 __IMPORT__("OS")', dialect="basic")
    assert words(console).startswith("{0.__class__}%s\\n * INCORRECT STATEMENT IN 20")


PIECES = """PRINT DISPLAY INPUT LET IF THEN ELSE FOR TO STEP NEXT GOTO GOSUB RETURN ON DEF
DIM READ DATA RESTORE RANDOMIZE SUB CALL RUN BREAK TRACE TAB OPTION BASE ( ( ) ) , , ; : :: = = + -
* / ^ & < # A A B$ F A(1) 0 1 2 10 20 .5 1E127 1E-128 99999 "" "##.#^^^^"
" ! SPRITE HCHAR COINC SOUND SAY"""
JUMBLE = st.lists(
    st.sampled_from([*PIECES.split(), *sorted(EXTENDED_BASIC.extra_words), *FUNCTIONS]), max_size=9
)
CASES = [case["program"] for case in json.loads((DATA / "cases.json").read_bytes())]


@settings(max_examples=300)
@given(st.sampled_from(CASES), st.integers(0, 999), st.integers(0, 6), JUMBLE, st.booleans())
def test_no_mangled_program_ends_in_a_traceback(lines, place, cut, jumble, is_extended):
    first, *others = lines[1:]
    place = 4 + place % len(first)
    mangled = f"{first[:place]} {' '.join(jumble)} {first[place + cut :]}"
    dialect = "extended" if is_extended else "basic"
    console = Console(Basic.parse("\n".join([mangled, *others, "999 END"]), dialect, 100))
    for keys in ("1", "ENTER", "F4"):
        console.step(2)
        console.hold(keys)
        console.release()
    console.type("PRINT 6*7\n")
    assert "42" in words(console) or "BREAK" in mangled + "".join(others)


@pytest.mark.parametrize(
    ("listing", "shown"),
    [
        ('10 IF VAL("X")>5 THEN PRINT "BIG"\n20 END', "CAUGHT * READY *"),
        ("10 ON WARNING STOP :: A=1/0", "* NUMERIC OVERFLOW IN 10"),
    ],
)
def test_what_on_error_catches_and_where_it_goes_on(listing, shown):
    assert words(run(f'1 ON ERROR 90\n{listing}\n90 PRINT "CAUGHT" :: RETURN NEXT')) == shown


def test_a_sub_that_stopped_can_be_called_from_the_prompt():
    console = run("10 CALL A\n20 SUB A :: PRINT 1 :: STOP :: SUBEND", "CALL A\n")
    assert words(console) == "1 * READY * CALL A 1"


def test_display_at_blanks_its_row_after_a_closing_comma():
    assert said(run('10 CALL HCHAR(9,3,46,28):: DISPLAY AT(9,1):"X",'))[0] == "X"


@pytest.mark.parametrize(
    ("listing", "typed", "printed"),
    [
        ("1 LINPUT A$ :: PRINT LEN(A$)", 'A,"B" C\n', "7"),
        ("1 LINPUT A", "", "* STRING-NUMBER MISMATCH IN 1"),
        ("1 PRINT 9^.5;0^0;0^2;2^-2", "", "3 1 0 .25"),
        ("1 PRINT (-8)^.5", "", "* BAD VALUE IN 1"),
        ("1 PRINT #0:5", "", "5"),
        ("1 ON ERROR 3 :: A=LOG(0)\n2 STOP\n3 RETURN 4\n4 PRINT 4", "", "4"),
        ("1 GOSUB 2\n2 RETURN NEXT", "", "* SYNTAX ERROR IN 2"),
        ("1 BREAK 2,3 :: UNBREAK 2\n2 PRINT 2\n3 PRINT 3", "", "2 * BREAKPOINT IN 3"),
        ("1 RUN 3\n2 PRINT 2\n3 PRINT 3", "", "3"),
        ("1 PRINT USING 9:1", "", "* LINE NOT FOUND IN 1"),
        ("1 PRINT USING 1:1", "", "* IMAGE ERROR IN 1"),
        ("1 CALL A\n2 SUB A\n3 PRINT 3", "", "* MISSING SUBEND"),
        ("1 OPTION BASE 2", "", "* SYNTAX ERROR IN 1"),
        ("1 DEF F(X)=X\n2 PRINT F", "", "* IMPROPERLY USED NAME IN 2"),
        ("1 READ A :: PRINT A>1E99\n2 DATA 1E200", "", "* WARNING NUMERIC OVERFLOW IN 1 -1"),
    ],
)
def test_rarer_statements_of_extended_basic(listing, typed, printed):
    console = run(listing, typed, dialect="extended")
    assert f" {printed} " in f" {words(console).replace('? ' + typed.strip(), '')} "


def statuses_with(key, first, second):
    """Two statements' last statuses, when a key has gone down just before them."""
    listing = f"10 FOR I=1 TO 200 :: NEXT I :: {first} :: {second} :: PRINT S;T\n20 GOTO 20"
    console = Console(Basic.parse(listing))
    console.step(30)
    console.hold(key)
    console.step(300)
    return words(console)


@pytest.mark.parametrize(
    ("key", "first", "second", "statuses"),
    [
        ("Q", "CALL JOYST(1,X,Y)", "CALL KEY(1,K,T)", "0 -1"),
        ("Q", "CALL KEY(0,K,S)", "CALL KEY(1,K,T)", "1 -1"),
        ("Q", "CALL KEY(1,K,S)", "CALL KEY(0,K,T)", "1 -1"),
        ("SPACE", "CALL KEY(0,K,S)", "CALL JOYST(1,X,Y):: CALL KEY(0,K,T)", "1 1"),
        ("Q", "CALL SOUND(500,440,0)", "CALL KEY(0,K,T)", "0 1"),
        ("Q", "CALL SOUND(500,440,0):: CALL SOUND(9,440,0)", "CALL KEY(0,K,T)", "0 -1"),
    ],
)
def test_a_held_key_is_new_only_to_the_first_scan_that_sees_it(key, first, second, statuses):
    assert statuses_with(key, first, second) == statuses


@pytest.mark.parametrize(("dialect", "shown"), [("basic", "0 -1 0"), ("extended", "0 -1 -1")])
def test_the_zero_of_x_in_unit_1_is_not_quite_zero_in_ti_basic(dialect, shown):
    listing = "10 CALL KEY(1,K,S)\n20 IF S=0 THEN 10\n30 PRINT K;K+1=1;K=0"
    assert words(run(listing, "X", dialect=dialect)).startswith(f"{shown} *")


@pytest.mark.parametrize(
    ("statements", "shown"),
    [
        ("CALL SPRITE(#1,42,2,200,9)", "200"),
        ("CALL SPRITE(#1,42,2,200,9,0,0)", "232"),
        ("CALL SPRITE(#1,42,2,200,9,-1,0)", "167"),
        ("CALL SPRITE(#1,42,2,50,9,9,9):: CALL DELSPRITE(#1)", "0"),
    ],
)
def test_where_a_sprite_is_found_below_the_picture(statements, shown):
    listing = f"10 {statements}\n20 CALL POSITION(#1,Y,X):: PRINT Y"
    assert said(run(listing))[0].strip() == shown


@pytest.mark.parametrize(
    ("statements", "flag"),
    [
        ("CALL LOCATE(#1,90,90)", "0"),
        ("CALL LOCATE(#1,90,90):: FOR I=1 TO 9 :: NEXT I", "-1"),
        ("CALL DELSPRITE(ALL):: CALL SPRITE(#2,42,7,90,90):: CALL LOCATE(#1,90,90):: PRINT", "0"),
    ],
)
def test_the_chip_tells_of_a_hit_once_it_has_drawn_it(statements, flag):
    listing = f"10 CALL SPRITE(#1,42,7,50,50,#2,42,7,90,90)\n20 {statements}"
    assert said(run(f"{listing}\n30 CALL COINC(ALL,A):: PRINT A"))[0].strip() == flag


def test_say_speaks_what_spget_gave():
    def heard(statements):
        console = run(f"10 {statements}\n20 CALL KEY(0,K,S):: GOTO 20", speed=1)
        console.step(30)
        return np.trim_zeros(console.samples())

    spoken = heard('CALL SPGET("SEVEN",A$):: CALL SAY(,A$)')
    assert len(spoken) > 10_000
    assert np.array_equal(spoken, heard('CALL SAY("SEVEN")'))


@pytest.mark.parametrize(
    ("listing", "typed", "shown"),
    [
        ("1 ACCEPT AT(1,1):A", "\n", "* WARNING INPUT ERROR IN 1"),
        ("1 INPUT A", ".\n", "INPUT ERROR IN 1"),
        ("1 INPUT A", "1E\n", "INPUT ERROR IN 1"),
        ("1 GOTO 3 :: CALL CLEAR\n2 !@P-\n3 CALL CLEAR :: PRINT 7", "", "7 * READY *"),
        ("1 !@P-\n2 !@P+\n3 CALL CLEAR :: PRINT 7", "", "7 * READY *"),
        ("1 F=1 :: PRINT #F:7", "", "* FILE ERROR IN 1"),
    ],
)
def test_replies_files_and_the_scan_beyond_the_recorded_cases(listing, typed, shown):
    assert shown in words(run(listing, typed, dialect="extended"))


def test_a_program_that_fails_says_so_where_there_is_no_json(cli, tmp_path):
    (tmp_path / "a.bas").write_text("10 A=SQR(-1)")
    outcome = cli("basic", tmp_path / "a.bas", "--png", tmp_path / "a.png")
    assert (outcome.status, outcome.err) == (0, "ti99roll: * BAD ARGUMENT IN 10\n")
