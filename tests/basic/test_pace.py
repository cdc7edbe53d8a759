"""How long statements take, in frames, beside what TI's own BASICs were seen to take."""

import numpy as np
import pytest
from listings import said

from ti99roll import Basic, Console, Television

TURNS = 50
SEVENTY_NAMES = [f"N{number}=0" for number in range(70)]
BLACK = 1


def frames_until_black(statements, dialect, television=None):
    lines = [*statements, "CALL SCREEN(2)", "INPUT Z$"]
    listing = "\n".join(f"{number} {line}" for number, line in enumerate(lines, start=1))
    console, frames = Console(Basic.parse(listing, dialect), television), 0
    while console.vdp.registers[7] != BLACK:
        console.step()
        frames += 1
    return frames


def frames_a_turn(body, dialect, before=()):
    """The frames of one turn of a FOR loop, from two runs of different lengths."""
    shorter, longer = (
        frames_until_black(["A=0", *before, f"FOR I=1 TO {turns}", *body, "NEXT I"], dialect)
        for turns in (TURNS, 2 * TURNS)
    )
    return (longer - shorter) / TURNS


@pytest.mark.parametrize(
    ("body", "before", "basic", "extended"),
    [
        (["A=I^2"], [], 3.3, 1.1),
        (["A=2^1.5"], [], 22, 12),
        (["RESTORE", "READ A,B$"], ["DATA 5,FIVE"], 6.4, 7.9),
        (["A=F(I)"], ["DEF F(X)=X*2+1"], 4.1, 4.8),
        (["A=ASC(SEG$(B$,2,1))"], ['B$="HELLO"'], 3.3, 2.2),
        (['B$=RPT$("AB",50)'], [], None, 8.6),
        (['CALL CHAR(96,RPT$("F",64))'], [], None, 30),
        (["A=A+1"], SEVENTY_NAMES, 1.2, 1.3),
    ],
    ids=["square", "power", "READ", "DEF", "SEG$", "RPT$", "CHAR", "many names"],
)
def test_a_statement_takes_as_long_as_on_the_console(body, before, basic, extended):
    assert frames_a_turn(body, "extended", before) == pytest.approx(extended, rel=0.08)
    if basic:
        assert frames_a_turn(body, "basic", before) == pytest.approx(basic, rel=0.08)


@pytest.mark.parametrize(("sprites", "frames"), [(1, 0.64), (4, 0.68), (10, 0.76), (28, 1.17)])
def test_moving_sprites_slow_the_program(sprites, frames):
    before = [f"FOR S=1 TO {sprites} :: CALL SPRITE(#S,42,2,S*6,9,0,9):: NEXT S"]
    assert frames_a_turn(["A=A+1"], "extended", before) == pytest.approx(frames, abs=0.04)


@pytest.mark.parametrize(("standard", "dots"), [("ntsc", 111), ("pal", 93)])
@pytest.mark.parametrize("speed", [1, 1000])
def test_on_pal_a_sprite_gets_less_far_while_the_program_counts(standard, dots, speed):
    listing = """
    10 CALL SPRITE(#1,42,2,9,1,0,4):: FOR I=1 TO 2000 :: NEXT I
    20 CALL POSITION(#1,Y,X):: PRINT X"""
    console = Console(Basic.parse(listing, speed=speed), Television(standard))
    console.press("")
    assert int(said(console)[0]) == pytest.approx(dots, abs=1)


def test_on_pal_statements_take_the_same_seconds_and_sounds_the_same_frames():
    def frames(statements):
        return [
            frames_until_black(statements, "basic", Television(each)) for each in ("ntsc", "pal")
        ]

    ntsc, pal = frames(["FOR I=1 TO 3000", "NEXT I"])
    assert pal / 50.16 == pytest.approx(ntsc / 59.92, rel=0.01)
    ntsc, pal = frames(["CALL SOUND(4000,440,0)", "CALL SOUND(4000,440,0)", "CALL SOUND(1,440,0)"])
    assert pal == pytest.approx(ntsc, rel=0.02)


def test_the_cursor_blinks_by_the_frame_on_pal_too():
    console = Console(Basic.parse("10 INPUT A"), Television("pal"))
    console.press("")
    lit = []
    for _ in range(120):
        console.step()
        lit.append(bool(np.any(console.vdp.render()[184:, 32:40] == BLACK)))
    assert np.diff(np.flatnonzero(np.diff(lit))).tolist() == [15] * (np.diff(lit).sum() - 1)
