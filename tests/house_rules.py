"""What every screen must keep to, judged from the chip's picture and from the words drawn."""

import numpy as np

from ti99roll import PALETTE
from ti99roll.dice.screens import joystick
from ti99roll.dice.screens.drawing.font import find_letters, pattern_plane
from ti99roll.dice.screens.drawing.theme import APRON
from ti99roll.machine.chips.drawing import draw_plane
from ti99roll.machine.chips.registers import Registers

LINEAR = np.array(PALETTE) / 255
LINEAR = np.where(LINEAR <= 0.04045, LINEAR / 12.92, ((LINEAR + 0.055) / 1.055) ** 2.4)
LIGHT = LINEAR @ (0.2126, 0.7152, 0.0722) + 0.05  # WCAG's formula
CLEAR = 2  # dots between a letter and any edge, plate or picture
SUITS = "♥♦♠♣"  # pictures, whose shape and colour both tell


def check_text(driver, least_contrast):
    """Contrast, the safe area, and that nothing touches a letter. Sprites come and go."""
    vdp = driver.machine.vdp
    vram, registers = np.frombuffer(vdp.read_vram(0, 16384), np.uint8), Registers(vdp.registers)
    picture = np.pad(draw_plane(vram, registers), CLEAR, constant_values=registers.backdrop)
    dots = pattern_plane(vdp)
    letters, is_lit = find_letters(dots), np.pad(np.unpackbits(dots, axis=1) > 0, CLEAR)
    is_letter = np.zeros_like(is_lit)
    for x, y in letters:
        place = np.s_[y + CLEAR : y + CLEAR + 7, x + CLEAR : x + CLEAR + 8]
        is_letter[place] = is_lit[place]
    faults = {}
    for (x, y), sign in letters.items():
        own = is_letter[y + CLEAR : y + CLEAR + 7, x + CLEAR : x + CLEAR + 8]
        ys, xs = (places.tolist() for places in own.nonzero())
        around = np.s_[
            y + min(ys) : y + max(ys) + 2 * CLEAR + 1, x + min(xs) : x + max(xs) + 2 * CLEAR + 1
        ]
        papers = picture[around][~is_letter[around]].tolist()
        ink, paper = LIGHT[picture[y + CLEAR + ys[0], x + CLEAR + xs[0]]], LIGHT[papers[0]]
        if len(set(papers)) > 1:
            faults[sign, x / 8, y] = "something touches it"
        elif max(ink / paper, paper / ink) < least_contrast and sign not in SUITS:
            faults[sign, x / 8, y] = "too faint"
        elif not 16 <= x <= 232 and not (is_in_cells(driver) and (sign, x) in MARGIN_SIGNS):
            faults[sign, x / 8, y] = "outside the safe area"
    assert len(letters) > 12
    assert faults == {}
    for spot in driver.display.hotspots:  # a plate may reach three dots past its letters
        assert spot.area == (0, 0, 256, 192) or 12 <= spot.area.left < spot.area.right <= 244


MARGIN_SIGNS = {(">", 0), (">", 8), ("<", 240)}  # the 1983 pointer, and the joystick's markers


def is_in_cells(driver):
    return driver.machine.vdp.registers[0] == 0


def check_all_reads_back(driver):
    """Each word that the screen draws is in `screen`, so nothing has cut it or written over it."""
    driver.display.catch_up(pace=0)
    lines, writings, lost = [line.upper() for line in driver.lines], driver.canvas.writings, set()
    for words, area in writings:
        is_heading = area.bottom - area.top > 8
        line = lines[(area.top + (7 if is_heading else 3)) // 8]
        start = area.left // 8 + ((area.right - area.left) // 8 - len(words)) // 2
        for place, sign in enumerate(words.upper(), start):
            if sign.isascii() and sign not in " |" and line[place] != sign:
                lost.add(words)
    assert writings
    assert lost == set()


def check_the_chip_can_show_it(driver):
    """No line of a cell has a third colour, no line a fifth sprite, and the border is the same."""
    canvas = driver.canvas
    if not canvas.is_plain:
        cells = np.sort(canvas.dots.reshape(192, 32, 8), axis=2)
        clashes = np.argwhere(np.count_nonzero(np.diff(cells, axis=2), axis=2) > 1)
        assert [f"column {column}, line {y}" for y, column in clashes[:12]] == []
        assert driver.machine.vdp.registers[7] == canvas.theme.shown(APRON)


def check_headings(driver, least_contrast):
    """Tall and large letters keep to the same rules as the others."""
    plain = np.pad(driver.canvas.dots, CLEAR, mode="edge")
    is_lit = np.pad(np.unpackbits(pattern_plane(driver.machine.vdp), axis=1) > 0, CLEAR)
    for words, (left, top, right, bottom) in driver.canvas.writings:
        if bottom - top > 8:
            around = np.s_[top : bottom + 2 * CLEAR, left + 1 : right + 2 * CLEAR - 1]
            is_letter = np.zeros_like(is_lit)
            place = np.s_[top + CLEAR : bottom + CLEAR, left + CLEAR : right + CLEAR]
            is_letter[place] = is_lit[place]
            papers = np.unique(plain[around][~is_letter[around]])
            assert len(papers) == 1, f"something touches {words}"
            inks = LIGHT[[driver.canvas.theme.shown(ink) for ink in np.unique(plain[is_letter])]]
            paper = LIGHT[driver.canvas.theme.shown(papers[0])]
            assert np.maximum(inks / paper, paper / inks).min() >= least_contrast, words
            assert 16 <= left < right <= 240, f"{words} is outside the safe area"


def check_house_rules(driver, least_contrast=4.5):
    check_the_chip_can_show_it(driver)
    check_text(driver, least_contrast)
    if not driver.canvas.is_plain:
        check_headings(driver, least_contrast)
    check_all_reads_back(driver)


def check_joystick_reaches_every_hotspot(driver):
    hotspots = driver.display.hotspots
    reached = [joystick.focused(hotspots, None)]
    for spot in reached:
        for step in joystick.STEPS.values():
            found = (
                None if step[0] and spot.on_sideways else joystick.neighbour(hotspots, spot, step)
            )
            if found and found not in reached:
                reached.append(found)
    assert {spot.area for spot in reached} == {
        spot.area for spot in hotspots if not spot.mouse_only
    }


def check_basic_could_draw_it(driver):
    vdp = driver.machine.vdp
    registers = vdp.registers
    assert (registers[0] & 0x02, registers[1] & 0x18) == (0, 0)
    assert vdp.read_vram(registers[5] << 7, 1) == b"\xd0"  # no sprites
    assert min(vdp.read_vram(registers[2] << 10, 768)) >= 32 + 96
