"""`show` and `load_screen`, on files made here in each variant."""

import random
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from ti99roll import Television, load_screen
from ti99roll.commands import show
from ti99roll.machine.chips.keymap import parse_key
from ti99roll.machine.knobs import Knobs
from ti99roll.machine.machine import Machine
from ti99roll.viewer.cartridge import Viewer

PATTERNS, COLOURS = (random.Random(seed).randbytes(6144) for seed in (1, 2))
NAMES = bytes(range(256)) * 3


def write(files):
    for name, data in files.items():
        Path(name).write_bytes(data)
    return next(iter(files))


def bitmap(patterns=PATTERNS, colours=COLOURS, backdrop=1):
    """The picture, worked out from the layout of the files alone."""
    y, x = np.indices((192, 256))
    place = y // 8 * 256 + x // 8 * 8 + y % 8
    dots, pairs = (np.array(list(table.ljust(6144, b"\0")))[place] for table in (patterns, colours))
    picture = np.where(dots >> 7 - x % 8 & 1, pairs >> 4, pairs & 15)
    return np.where(picture, picture, backdrop)


def tifiles(table):
    sectors, rest = -(-len(table) // 256), len(table) % 256
    return struct.pack(">8sHBBB", b"\7TIFILES", sectors, 1, 0, rest).ljust(128, b"\0") + table


def v9t9(table):
    header = struct.pack(">10sHBBH", b"PIC_P     ", 0, 1, 0, len(table) // 256)
    return header.ljust(128, b"\0") + table


def padded(table):
    return tifiles(table) + b"\x1a" * 896


def packed(table, overshoot=0):
    """Its first 100 bytes must be alike."""
    rest = table[100:] + bytes(overshoot)
    runs = (rest[start : start + 127] for start in range(0, len(rest), 127))
    return bytes([0x80 | 100, table[0]]) + b"".join(bytes([len(run)]) + run for run in runs)


def bsave(vram, last=None):
    return struct.pack("<BHHH", 0xFE, 0, len(vram) - 1 if last is None else last, 0) + vram


def screen_2(names=NAMES, sprites=bytes(128)):
    return (PATTERNS + names + sprites).ljust(0x2000, b"\x77") + COLOURS


@pytest.mark.parametrize("wrap", [bytes, tifiles, v9t9, padded])
@pytest.mark.parametrize("rows", [24, 16])
@pytest.mark.parametrize(
    "names",
    [
        ("PIC_P", "PIC_C"),
        ("a.b.TIAP", "a.b.TIAC"),
        ("pic.tiap", "PIC.TIAC"),
        ("PIC_P.tfi", "PIC_C.tfi"),
        ("L_P.TIAP", "L_C.TIAC"),
    ],
)
def test_a_pair_opens_by_either_name(wrap, rows, names):
    tables = PATTERNS[: rows * 256], COLOURS[: rows * 256]
    write(dict(zip(names, map(wrap, tables), strict=True)))
    for name in names:
        assert np.array_equal(load_screen(name).render(), bitmap(*tables))


@pytest.mark.parametrize("overshoot", [0, 3])
@pytest.mark.parametrize("wrap", [bytes, tifiles])
def test_a_packed_pair(wrap, overshoot):
    patterns, colours = b"\x55" * 100 + PATTERNS[100:], b"\x4f" * 100 + COLOURS[100:]
    write({"A_P": wrap(packed(patterns)), "A_C": wrap(packed(colours, overshoot))})
    assert np.array_equal(load_screen("A_P").render(), bitmap(patterns, colours))


def test_patterns_alone_are_black_on_white_and_say_so(cli):
    picture = load_screen(write({"pic_p": PATTERNS})).render()
    assert np.array_equal(picture, bitmap(colours=b"\x1f" * 6144))
    assert "there is no pic_c" in cli("show", "pic_p", "--json").err


def test_a_lone_table_with_no_colour_0_is_multicolour():
    table = bytes(byte | 0x11 for byte in PATTERNS[:1536])
    as_msx = load_screen(write({"a.sc3": bsave(table)})).render()
    assert np.array_equal(load_screen(write({"A.TIAP": table})).render(), as_msx)


def test_msx_screen_1():
    vram = (PATTERNS + NAMES + b"\xd0").ljust(0x2000, b"\0") + COLOURS
    colours = bytes(COLOURS[place // 64] for place in range(2048))
    expected = bitmap(PATTERNS[:2048] * 3, colours * 3)
    assert np.array_equal(load_screen(write({"a.SC1": bsave(vram)})).render(), expected)


@pytest.mark.parametrize(
    "files",
    [
        {"a.SC2": bsave(screen_2())},
        {"a.sc2": bsave(screen_2(), last=0x3800)},
        {"a.grp": bsave(screen_2(sprites=b"\xd1" * 128) + b"\xff" * 0x800)},
        {"padded.sc2": bsave(screen_2()).ljust(14464, b"\x1a")},
        {"one-more.sc2": bsave(screen_2()) + b"\0"},
        {"as-long-as-a-dump.sc2": bsave(screen_2() + bytes(0x800)) + b"\0"},
        {"no-suffix": bsave(screen_2())},
    ],
    ids=lambda files: next(iter(files)),
)
def test_msx_screen_2(files):
    assert np.array_equal(load_screen(write(files), backdrop=4).render(), bitmap(backdrop=4))


def test_an_msx_screen_has_its_own_names_and_if_whole_its_sprites():
    vram = screen_2(names=bytes(768), sprites=bytes([99, 40, 0, 8, 0xD0]).ljust(128))
    plain = load_screen(write({"a.sc2": bsave(vram)})).render()
    assert np.array_equal(plain[:64], np.tile(bitmap()[:8, :8], (8, 32)))
    plain[100:116, 40:56] = 8
    assert np.array_equal(
        load_screen(write({"b.sc2": bsave(vram + b"\xff" * 2048)})).render(), plain
    )


def test_msx_screen_3():
    y, x = np.indices((192, 256))
    pairs = np.array(list(PATTERNS))[y // 32 * 256 + x // 8 * 8 + y // 4 % 8]
    expected = np.maximum(np.where(x % 8 < 4, pairs >> 4, pairs & 15), 1)
    assert np.array_equal(load_screen(write({"a.sc3": bsave(PATTERNS[:1536])})).render(), expected)


@pytest.mark.parametrize("tv", ["", "--standard pal --overscan on --tube"])
def test_show_of_our_own_dump_gives_our_own_frame(cli, tv):
    cli("run", "--game", "poker", *tv.split(), "--dump", "d", "--frame", "1.png", "--png", "2.png")
    shown = cli("show", "d", *tv.split(), "--frame", "3.png", "--png", "4.png", "--json")
    assert (shown.json["format"], len(Path("d").read_bytes())) == ("vram-dump", 16392)
    one, two, three, four = (Path(f"{number}.png").read_bytes() for number in range(1, 5))
    assert (one, two) == (three, four)


@pytest.mark.parametrize(
    ("settings_text", "flags", "tube"),
    [
        ("", [], True),
        ("tube = false", [], False),
        ("tube = false", ["--tube"], True),
        ("a = " + "[" * 99, [], True),
    ],
    ids=["unchosen", "declined", "flag", "refused"],
)
def test_the_window_has_the_tube_unless_declined(cli, monkeypatch, settings_text, flags, tube):
    write({"d.bin": bytes(16392), "settings.toml": settings_text.encode()})
    tubes = []
    monkeypatch.setattr(show, "open_window", lambda machine, _: tubes.append(machine.tuning.tube))
    assert cli("show", "d.bin", "--data-dir", ".", *flags).status == 0
    assert tubes == [tube]


def test_an_output_has_no_tube_whatever_the_settings(cli):
    write(
        {"d.bin": bytes(16384) + bytes.fromhex("00E0F00EF986F8F6"), "settings.toml": b"tube = on"}
    )
    cli("show", "d.bin", "--data-dir", ".", "--png", "p.png")
    with Image.open("p.png") as shown:
        assert shown.tobytes() == Television().picture(load_screen("d.bin")).tobytes()


def test_a_dump_keeps_its_own_backdrop_unless_given_one(cli):
    write({"d.bin": bytes(16384) + bytes.fromhex("00E0F00EF986F8F6")})
    assert load_screen("d.bin").registers[7] == 0xF6
    cli("show", "d.bin", "--backdrop", 0, "--frame", "f.png")
    with Image.open("f.png") as frame:
        assert not np.any(frame)


@pytest.mark.parametrize(
    ("options", "visible"),
    [
        ("", [0, 0, 256, 192]),
        ("--standard pal --overscan on", [10, 0, 256, 192]),
        ("--overscan 16", [10, 0, 248, 192]),
    ],
)
def test_json_gives_what_is_visible_and_what_is_lost(cli, options, visible):
    write({"A_P": PATTERNS, "A_C": COLOURS})
    hidden = np.delete(bitmap(backdrop=7), np.s_[visible[0] : visible[2]], axis=1)
    assert cli("show", "A_C", "--backdrop", 7, *options.split(), "--json").json == {
        "format": "ti-artist",
        "visible": visible,
        "lost_dots": np.count_nonzero(hidden != 7),
    }


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.bin": b""}, "empty"),
        ({"a.bin": bytes(16000)}, "cut short"),
        ({"a.bin": bytes(16384)}, "registers"),
        ({"a.bin": bytes(16393)}, "too large"),
        ({"a.bin": bytes(10**6)}, "too large"),
        ({"a.txt": b"hello"}, "unknown"),
        ({"A_P": PATTERNS[:5000]}, "cut short"),
        ({"A_P": PATTERNS + bytes(256)}, "too large"),
        ({"A_P": tifiles(PATTERNS)[:4224]}, "cut short"),
        ({"A_P": v9t9(PATTERNS)[:6144]}, "cut short"),
        ({"A_P": PATTERNS, "A_C": COLOURS[:4096]}, "A_C is cut short"),
        ({"A_C": COLOURS}, "A_P is missing"),
        ({"a.tiap": PATTERNS, "a.TIAM": bytes(160)}, "F18A"),
        ({"A.TIAP": tifiles(PATTERNS[:4128])}, "F18A"),
        ({"A_P": b"\xc0\x55" * 95}, "cut short"),
        ({"A_P": b"\x12" * 1536, "A_C": b"\x34" * 1536}, "flickering"),
        ({"a.mag": b"text"}, "Magellan"),
        ({"a.pc": bytes(12288)}, "ColecoVision"),
        ({"a.sc5": bsave(bytes(27000))}, "SCREEN 5"),
        ({"a.sc2": bsave(screen_2())[:9000]}, "cut short"),
        ({"a.sc2": bsave(screen_2())[:-1]}, "cut short"),
        ({"a.sc2": bsave(PATTERNS)}, "cut short"),
        ({"a.sc1": bsave(PATTERNS)}, "cut short"),
        ({"a.sc2": screen_2()}, "not an MSX screen"),
        ({"a.sc3": b"\xfe\0"}, "cut short"),
    ],
)
def test_a_bad_file_gets_its_cause_and_status_2(cli, files, cause):
    outcome = cli("show", write(files), "--json")
    assert outcome.status == 2
    assert outcome.out == ""
    assert cause in outcome.err


@pytest.mark.parametrize(
    ("name", "cause"), [("nowhere_P", "cannot read nowhere_P: ."), (".", "folder")]
)
def test_what_is_no_file_is_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        load_screen(name)


@settings(max_examples=200)
@given(
    st.sampled_from(["a_P", "a.sc2", "a.sc3", "a.bin"]),
    st.sampled_from([tifiles(PATTERNS), v9t9(PATTERNS), bsave(screen_2())]),
    st.integers(0, 17),
    st.binary(max_size=3),
    st.integers(1, 15000),
)
def test_any_bytes_are_a_screen_or_a_clear_error(name, data, place, patch, length):
    write({name: (data[:place] + patch + data[place + len(patch) :])[:length]})
    try:
        assert load_screen(name).render().max() < 16
    except ValueError as error:
        assert str(error).startswith(name)


class TestInTheWindow:
    @pytest.fixture
    def machine(self):
        write({"A_P": PATTERNS, "A_C": COLOURS})
        return Machine(Viewer(Path("A_P"), None), Knobs(Television("pal", 12)))

    @staticmethod
    def picture_after(machine, files):
        write(files)
        for _ in range(30):
            machine.step()
        return machine.vdp.render()

    def test_space_marks_the_lost_dots_and_the_safe_area(self, machine):
        plain, is_lost = machine.frame(), bitmap()[:, :10] != 1
        assert f"{is_lost.sum()} dots lost" in machine.title
        machine.press(parse_key("SPACE"))
        marked = machine.frame()[51:243, 13:269]
        assert np.array_equal(marked[:, :10] == 8, is_lost)
        assert set(marked[:, 15]) == set(marked[:, 240]) == {1, 15}
        assert np.array_equal(marked[:, 16:240], bitmap()[:, 16:240])
        machine.press(parse_key("SPACE"))
        assert np.array_equal(machine.frame(), plain)

    def test_the_picture_follows_either_file(self, machine):
        assert np.array_equal(
            self.picture_after(machine, {"A_C": PATTERNS}), bitmap(colours=PATTERNS)
        )
        assert np.array_equal(
            self.picture_after(machine, {"A_P": COLOURS}), bitmap(COLOURS, PATTERNS)
        )

    @pytest.mark.parametrize("length", [0, 1000, 4096])
    def test_half_written_files_leave_the_last_good_picture(self, machine, length):
        halves = {"A_P": COLOURS[:length], "A_C": PATTERNS[:length]}
        assert np.array_equal(self.picture_after(machine, halves), bitmap())
        assert "last good" in machine.title
        wholes = {"A_P": COLOURS, "A_C": PATTERNS}
        assert np.array_equal(self.picture_after(machine, wholes), bitmap(COLOURS, PATTERNS))
        assert "last good" not in machine.title

    def test_a_shorter_picture_is_shown_once_it_has_stayed(self, machine):
        self.picture_after(machine, {"A_P": COLOURS[:4096], "A_C": PATTERNS[:4096]})
        for _ in range(300):
            machine.step()
        assert np.array_equal(machine.vdp.render(), bitmap(COLOURS[:4096], PATTERNS[:4096]))
