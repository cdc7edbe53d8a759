import hashlib
import json
import random
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plain_vdp import draw_line
from ti99roll import Vdp

CASES = json.loads((Path(__file__).parents[2] / "data/vdp_cases.json").read_text())
BYTE = st.integers(0, 255)


def load(vdp, case):
    vdp.write_vram(0, hashlib.shake_256(case["name"].encode()).digest(16384))
    for address, patch in case["patches"]:
        vdp.write_vram(address, bytes.fromhex(patch))
    for number, value in enumerate(case["registers"]):
        vdp.write_register(number, value)
    return vdp


def check(vdp, case):
    frame, status = vdp.render(), vdp.read_status()
    assert (frame.shape, frame.dtype) == ((192, 256), np.uint8)
    rows = [f"{zlib.crc32(row.tobytes()):08x}" for row in frame]
    assert rows == [case["row_crc32"][at : at + 8] for at in range(0, 192 * 8, 8)], case["name"]
    assert hashlib.sha256(frame.tobytes()).hexdigest() == case["sha256"]
    assert (bool(status & 0x40), bool(status & 0x20)) == (case["fifth_flag"], case["collision"])
    assert "fifth_number" not in case or status & 0x1F == case["fifth_number"]
    frame[:] = 0  # the caller's to spoil


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_reference_case(case):
    check(load(Vdp(), case), case)


def test_one_chip_draws_all_68_cases_twice():
    vdp = Vdp()
    assert len(CASES) == 68
    for case in CASES:
        check(load(vdp, case), case)
        check(vdp, case)


REGISTER_WRITE = st.tuples(st.just("register"), st.integers(0, 7), BYTE)
VRAM_WRITE = st.tuples(st.just("vram"), st.integers(0, 0x3F00), st.binary(max_size=200))
PORT_WRITE = st.tuples(st.just("port"), st.integers(0, 0x3FFF), st.binary(max_size=20))


@settings(max_examples=40)
@given(
    st.integers(),
    st.lists(st.lists(REGISTER_WRITE | VRAM_WRITE | PORT_WRITE), min_size=2, max_size=3),
)
def test_the_fast_path_agrees_with_a_plain_renderer(seed, frames):
    chance, vdp = random.Random(seed), Vdp()
    vram, registers = bytearray(16384), [0] * 8
    noise = [("register", number, chance.randrange(256)) for number in range(8)]
    mode = 0x40 | chance.choice((0, 0, 0, 0x08, 0x10, 0x18)) | chance.randrange(4)
    opening = [("vram", 0, chance.randbytes(16384)), *noise, ("register", 1, mode)]
    for writes in [opening + frames[0], *frames[1:]]:
        for kind, where, what in writes:
            if kind == "register":
                registers[where] = what
                vdp.write_register(where, what)
            elif kind == "vram":
                vram[where : where + len(what)] = what
                vdp.write_vram(where, what)
            else:
                point(vdp, where, 0x40)
                for offset, byte in enumerate(what):
                    vram[(where + offset) % 16384] = byte
                    vdp.write_data(byte)
        lines, fifths, collisions = zip(
            *(draw_line(vram, registers, y) for y in range(192)), strict=True
        )
        assert vdp.render().tolist() == list(lines)
        status, fifth = vdp.read_status(), next((n for n in fifths if n is not None), None)
        assert bool(status & 0x20) == any(collisions)
        assert (status & 0x1F if status & 0x40 else None) == fifth


@pytest.mark.parametrize("graphics_2", [0, 2])
def test_text_with_multicolor_draws_forty_bars(graphics_2):
    vdp = Vdp()
    vdp.write_vram(0, random.Random(1).randbytes(16384))
    for number, value in ((0, graphics_2), (1, 0xD8), (7, 0xF1)):
        vdp.write_register(number, value)
    assert vdp.render().tolist() == [[1] * 6 + [15, 15, 15, 15, 1, 1] * 40 + [1] * 10] * 192


@pytest.mark.parametrize("mode", [0x50, 0x48], ids=["text", "multicolor"])
@pytest.mark.parametrize("masks", [(0xFF, 0x03), (0x9F, 0x04), (0x05, 0x06)])
def test_with_graphics_2_patterns_come_by_thirds_and_through_the_masks(mode, masks):
    vdp, vram = Vdp(), random.Random(2).randbytes(16384)
    registers = [0x02, mode, 0x06, *masks, 0x36, 0x07, 0xF4]
    vdp.write_vram(0, vram)
    for number, value in enumerate(registers):
        vdp.write_register(number, value)
    assert vdp.render().tolist() == [draw_line(vram, registers, y)[0] for y in range(192)]


def test_looking_inside_disturbs_no_port():
    vdp = Vdp()
    vdp.write_vram(0x100, b"\1\2")
    vdp.write_register(3, 0x9F)
    vdp.write_control(0x00)
    assert (vdp.read_vram(0x3FFF, 1), vdp.registers) == (b"\0", b"\0\0\0\x9f\0\0\0\0")
    vdp.write_control(0x01)
    assert [vdp.read_data(), vdp.read_vram(0x100, 2), vdp.read_data()] == [1, b"\1\2", 2]


def point(vdp, address, command=0):
    vdp.write_control(address & 0xFF)
    vdp.write_control(address >> 8 | command)


def test_reads_come_from_one_byte_ahead_and_wrap():
    vdp = Vdp()
    vdp.write_vram(0x3FFF, b"\x11")
    vdp.write_vram(0, b"\x22\x33")
    point(vdp, 0x3FFF)
    vdp.write_vram(0x3FFF, b"\x99")
    assert [vdp.read_data() for _ in range(3)] == [0x11, 0x22, 0x33]


def test_a_write_fills_the_buffer_and_a_write_address_fetches_nothing():
    vdp = Vdp()
    vdp.write_vram(0x100, b"\1\2\3")
    point(vdp, 0x100, 0x40)
    vdp.write_data(0xAA)
    point(vdp, 0x102, 0x40)
    assert [vdp.read_data(), vdp.read_data()] == [0xAA, 3]


def test_a_register_is_set_through_the_control_port_and_moves_the_address():
    vdp = Vdp()
    point(vdp, 0x0F05, 0x80)
    assert (vdp.render() == 5).all()
    vdp.write_data(0x77)
    point(vdp, 0x0F05)
    assert vdp.read_data() == 0x77


@pytest.mark.parametrize("access", [Vdp.read_status, Vdp.read_data, lambda vdp: vdp.write_data(0)])
def test_any_other_access_cancels_half_a_command(access):
    vdp = Vdp()
    vdp.write_control(0x55)
    access(vdp)
    point(vdp, 0x0704, 0x80)
    assert (vdp.render() == 4).all()


def test_the_frame_flag_rises_even_when_blanked_and_a_read_clears_it():
    vdp = Vdp()
    assert vdp.read_status() == 0
    vdp.render()
    assert [vdp.read_status(), vdp.read_status()] == [0x80, 0]


def test_flags_stay_until_read_and_an_unread_frame_blocks_the_fifth():
    vdp = Vdp()
    vdp.write_register(5, 1)
    vdp.write_vram(0, b"\xff")
    vdp.write_vram(0x80, bytes([9, 9, 0, 1] * 6 + [0xD0]))
    vdp.render()
    vdp.write_register(1, 0x40)
    vdp.render()
    assert vdp.read_status() & 0xE0 == 0xA0
    vdp.render()
    vdp.write_register(1, 0)
    vdp.render()
    assert vdp.read_status() == 0xE0 | 4


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("write_register", (8, 0), "register number"),
        ("write_register", (-1, 0), "register number"),
        ("write_register", (0, 256), "byte"),
        ("write_register", (0, 1.0), "byte"),
        ("write_control", (-1,), "byte"),
        ("write_data", ("a",), "byte"),
        ("write_vram", (0x4000, b""), "address"),
        ("write_vram", (-1, b"a"), "address"),
        ("write_vram", (0x3FFF, b"ab"), "past the end"),
        ("read_vram", (0x3FFF, 2), "past the end"),
        ("read_vram", (0, -1), "count"),
        ("read_vram", ("0", 1), "address"),
        ("write_vram", (0, 5), "must be bytes"),
        ("write_vram", (0, "text"), "must be bytes"),
        ("write_vram", (0, [1, 300]), "must be bytes"),
    ],
)
def test_bad_arguments_are_refused(method, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(Vdp(), method)(*arguments)
