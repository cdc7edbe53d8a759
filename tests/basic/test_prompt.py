"""TI BASIC READY, from the selection list and from its command."""

from pathlib import Path

import pytest
from listings import said, since, words

from ti99roll import Console, DiceGames

GOLDEN = Path(__file__).parents[1] / "golden"


def test_b_opens_it_and_quit_comes_back_to_the_title(prompt):
    console = prompt("10 PRINT 1\n", None)
    assert "OLD ROLLFIVE" in words(console)
    assert (said(console)[-2], console.text()[23].strip()) == ("TI BASIC READY", ">")
    console.press("ALT+=")
    assert "PRESS ANY KEY" in "".join(console.text())
    console.press("SPACE B")
    console.type("LIST\n")
    assert since(console, "LIST") == ["10 PRINT 1"]


def test_bye_goes_back_too(prompt):
    console = prompt()
    assert "to go back, type BYE" in words(console)
    console.type("BYE\n")
    assert "PRESS ANY KEY" in words(console)


def test_lines_are_stored_in_order_replaced_and_deleted(prompt):
    console = prompt("30 print a ; b\n10 A=1\n20 X\n10 A = 2\n20\nLIST\n")
    assert since(console, "LIST") == ["10 A=2", "30 PRINT A;B"]
    console.type("RUN\nPRINT A+1\n")
    assert since(console, "RUN") == [" 2  0", "** DONE **", "PRINT A+1", " 3"]


@pytest.mark.parametrize(
    ("span", "numbers"), [("20", [20]), ("20-", [20, 30]), ("-20", [10, 20]), ("15-25", [20])]
)
def test_list_takes_a_span(prompt, span, numbers):
    console = prompt(f"10 END\n20 END\n30 END\nLIST {span}\n")
    assert since(console, f"LIST {span}") == [f"{number} END" for number in numbers]


def test_num_numbers_and_res_renumbers_only_line_numbers(prompt):
    typed = 'NUM 5,2\nON A+1 GO TO 7,9\nPRINT "GOTO 5";5\nIF 7 THEN 5 ELSE 6\n\nRES\nLIST\n'
    assert since(prompt(typed), "LIST") == [
        "100 ON A+1 GO TO 110,120",
        '110 PRINT "GOTO 5";5',
        "120 IF 7 THEN 100 ELSE 32767",
    ]


@pytest.mark.parametrize(
    "statement",
    [
        *("GOTO", "GO SUB", "GOSUB", "RESTORE", "RUN", "BREAK", "UNBREAK", "RETURN"),
        *("ON ERROR", "PRINT USING", "IF A THEN", "IF A THEN END ELSE"),
    ],
)
def test_res_renumbers_after_every_word_that_takes_a_line(prompt, statement):
    console = prompt(f"7 A=7 :: {statement} 7\nRES\nLIST\n")
    assert "".join(since(console, "LIST")).replace(" ", "") == (
        f"100A=7::{statement.replace(' ', '')}100"
    )


def test_inserting_ends_when_the_cursor_moves(prompt):
    console = prompt("ABCD")
    console.press("LEFT LEFT LEFT F2 X Z RIGHT Y")
    assert console.text()[23].strip() == ">AXZBYD"


def test_run_within_a_program_starts_it_afresh(prompt):
    console = prompt("1 READ A\n2 B=B+A\n3 PRINT B\n4 INPUT C\n5 RUN\n6 DATA 7\nRUN\n1\n")
    assert since(console, "RUN") == [" 7", "? 1", " 7", "?"]


def test_a_line_can_be_edited(prompt):
    console = prompt("10 A=1\n20 B=1\nEDIT 10\nC")
    console.press("DOWN D ENTER 1 0 UP RIGHT RIGHT 7 ENTER")
    console.type("LIST\n")
    assert since(console, "LIST") == ["10 C=7", "20 D=1"]


def test_fctn_4_breaks_and_con_goes_on_but_not_after_an_edit(prompt):
    console = prompt("10 CALL SCREEN(2)\n20 INPUT A\n30 PRINT A+B\nRUN\n9")
    assert console.frame()[0, 0] == 1
    console.press("ALT+4")
    assert (said(console)[-1], console.frame()[0, 0]) == ("* BREAKPOINT AT 20", 7)
    console.type("B=5\nCON\n1\n")
    assert since(console, "CON") == ["? 1", " 6", "** DONE **"]
    console.type("RUN\n")
    console.press("F4")
    console.type("40 END\nCON\n")
    assert since(console, "CON") == ["* CAN'T CONTINUE"]


def test_trace_and_breakpoints(prompt):
    console = prompt("10 A=1\n20 BREAK\n30 A=2\n40 END\nTRACE\nBREAK 40\nRUN\nCON\n")
    assert words(console).endswith("<10><20> * BREAKPOINT AT 20 CON <30> * BREAKPOINT AT 40")


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("RUN", "CAN'T DO THAT"),
        ("GOTO 10", "CAN'T DO THAT"),
        ("HELLO", "INCORRECT STATEMENT"),
        ("99999 END", "BAD LINE NUMBER"),
        ("OLD NOSUCH", "THERE IS NO NOSUCH"),
        *((f"1 END\nSAVE {name}", "BAD NAME") for name in ("../X", "/X", "A.B", "")),
        ("1 END\nSAVE CON", "BAD NAME. WINDOWS KEEPS CON FOR A DEVICE"),
        (f"1 END\nSAVE {'A' * 21}", "BAD NAME. USE AT MOST 20 LETTERS"),
    ],
)
def test_a_mistake_gets_its_message(prompt, typed, error):
    assert f"* {error}" in words(prompt(f"{typed}\n"))


def test_the_command_opens_the_prompt_and_a_script_leaves_no_draft(cli, usual_folder):
    outcome = cli("basic", "--dialect", "extended", "--type", r"1 A=1::PRINT A\nRUN\n", "--json")
    assert (outcome.json["state"], outcome.json["screen"][19].strip()) == ("ended", "1")
    assert cli("basic", "--json").json["state"] == "waiting"
    assert not usual_folder.exists()


def test_the_sets_keys_work_at_the_prompt(prompt, usual_folder):
    console = prompt()
    console.press("CTRL+P CTRL+O F12")
    assert (console.frame().shape[1], len(list(usual_folder.glob("screenshots/*.png")))) == (246, 1)


@pytest.mark.parametrize("shortcut", ["CTRL+V", "CTRL+A", "ALT+B", "ALT+V", "F10"])
def test_a_pcs_shortcut_types_nothing(prompt, shortcut):
    console = prompt("PRINT LEN(")
    console.press(f'{shortcut} " {shortcut} " ) ENTER')
    assert said(console)[-2:] == ['PRINT LEN("")', " 0"]


def test_ctrl_types_a_character_that_has_been_given_a_shape(prompt):
    console = prompt('CALL CHAR(150,"FF")\nPRINT ASC("')
    console.press('CTRL+V " ) ENTER')
    assert said(console)[-1] == " 150"


def test_editing_a_remark_does_not_widen_it(prompt, data):
    console = prompt("10 REM AB\nEDIT 10\n\nEDIT 10\n")
    console.press("RIGHT RIGHT RIGHT RIGHT RIGHT X ENTER")
    assert (data / "programs/UNSAVED1.BAS").read_text() == "10 REM XB\n"


def test_a_line_is_judged_in_the_dialect_that_it_needs(prompt):
    console = prompt("10 RUN\n20 LIST\n30 CON=1\nLIST\n")
    assert "* COMMAND ILLEGAL IN PROGRAM" in words(console)
    assert since(console, "LIST") == ["10 RUN", "30 CON=1"]


def test_a_click_opens_it_too_and_this_is_how_it_looks(golden_frame):
    console = Console(DiceGames())
    console.press("SPACE")
    (row,) = [number for number, row in enumerate(console.text()) if "TI BASIC" in row]
    console.click(8, row)
    golden_frame(console, path=GOLDEN / "basic-prompt.png")
    console.type("OLD ROLLFIVE\nRUN\n")
    golden_frame(console, path=GOLDEN / "basic-roll-five.png")


def test_res_leaves_numbers_that_only_follow_a_comma(prompt):
    console = prompt("7 ON ERROR 7 :: PRINT USING 7:7,7 :: ON A GOTO 7,7\nRES\nLIST\n")
    listed = "".join(since(console, "LIST")).replace(" ", "")
    assert listed == "100ONERROR100::PRINTUSING100:7,7::ONAGOTO100,100"
