"""A zip opens like a disk image. Both are read before the folder, and neither is changed."""

import io
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from listings import DATA, run, said

from ti99roll import Basic, Console

GAME = """
10 OPEN #1:"DSK1.HI/SCORE" :: INPUT #1:N :: RESTORE #1 :: PRINT #1:N+1 :: CLOSE #1
20 OPEN #1:"DSK1.HI/SCORE" :: INPUT #1:M :: PRINT N;M :: RUN "DSK1.END" """


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def write_score(disk, score):
    run(f'10 OPEN #1:"DSK1.HI/SCORE",OUTPUT\n20 PRINT #1:{score}', disk=disk)
    return (disk / "HI~SCORE").read_bytes()


def shown(path, program=None, **options):
    console = Console(Basic.load(path, program=program, speed=1000, **options))
    console.press("")
    return said(console)


def as_disk_image(files):
    """Each file is TIFILES of one sector."""
    sectors = [b"DISK      \1\x68\x09DSK", b""]
    for name, data in sorted(files.items()):
        sectors[1] += struct.pack(">H", len(sectors))
        header = name.encode().ljust(10) + b"\0\0" + data[10:12] + data[8:10] + data[12:16]
        sectors += [header.ljust(28, b"\0") + bytes([len(sectors) + 1]), data[128:]]
    return b"".join(sector.ljust(256, b"\0") for sector in sectors)


@pytest.mark.parametrize("is_on_an_image", [False, True])
def test_its_data_is_read_first_until_a_program_writes_its_own(file, tmp_path, is_on_an_image):
    score = write_score(disk := tmp_path / "disk", 100)
    write_score(disk, 7)
    members = {"a/game.bas": GAME, "a/b/End.txt": '10 PRINT "END"'}
    if is_on_an_image:
        members["data.dsk"] = as_disk_image({"HI/SCORE": score})
    else:
        members["HI~SCORE.tfi"] = score
    path = file(data := zipped(members))
    assert shown(path, "game", disk=disk)[:2] == [" 100  101", "END"]
    assert shown(path, "GAME.BAS", disk=disk)[0] == " 101  102"
    assert shown(path, "game")[0] == " 100  101"
    assert path.read_bytes() == data


def test_a_disk_image_that_is_opened_lends_its_files_and_is_never_changed(file, tmp_path):
    score = write_score(tmp_path / "disk", 100)
    path = file(data := as_disk_image({"HI/SCORE": score, "G": (DATA / "greet.tfi").read_bytes()}))
    console = Console(Basic.load(path, "extended", speed=1000))
    console.press("F4")
    console.type('OPEN #1:"DSK1.HI/SCORE",INPUT :: PRINT EOF(1) :: CLOSE #1:DELETE\n')
    assert (console.error, said(console)[-1]) == (None, " 0")
    console.type('OPEN #1:"DSK1.HI/SCORE",INPUT\n')
    assert console.error == "* I/O ERROR 02"
    assert path.read_bytes() == data


@pytest.mark.parametrize("name", ["greet.tfi", "glide.v9t9", "stripes.bin", "glide-long.tfi"])
def test_the_only_program_needs_no_name(file, name):
    extras = {"README.txt": "10 PRINT is its first line", "__MACOSX/._a.bas": "1 REM", "a.png": "?"}
    path = file(zipped({f"../{name}": (DATA / name).read_bytes(), "empty/": "", **extras}))
    assert shown(path) == shown(DATA / name)


def test_programs_with_one_name_can_each_be_chosen(file):
    path = file(zipped({"a/GAME.BAS": "10 PRINT 1", "b/game.bas": "10 PRINT 2".encode("utf-16")}))
    assert [shown(path, name)[0] for name in ("GAME", "GAME.2")] == [" 1", " 2"]


def with_field(data, offset, value):
    """Change four bytes in the directory's first entry."""
    place = data.index(b"PK\1\2") + offset
    return data[:place] + value.to_bytes(4, "little") + data[place + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"two.dsk": (DATA / "two.dsk").read_bytes()}), "--program: GLIDE, GREET"),
        (lambda: zipped({"a.txt": "Dear Ann"}), "a zip file with no BASIC program"),
        (lambda: zipped({}), "a zip file with no BASIC program"),
        (lambda: zipped({"a.bas": "10 REM"})[:-30], "a damaged zip file"),
        (lambda: zipped({"a.bas": "10 REM"}, zipfile.ZIP_BZIP2), "packed in an unusual way"),
        (lambda: with_field(zipped({"a.bas": "10 REM"}), 8, 1), "with a password"),
        (lambda: zipped({str(number): "" for number in range(2001)}), "too large"),
        (lambda: zipped({"a.bas": bytes(40_000_000)}), "too large"),
        (lambda: with_field(zipped({"a.bas": bytes(40_000_000)}), 24, 99), "a damaged zip file"),
    ],
    ids=["several", "none", "empty", "cut", "bzip2", "password", "many", "huge", "secretly huge"],
)
def test_a_zip_that_cannot_be_used_is_refused_without_being_unpacked(cli, file, make, cause):
    outcome = cli("basic", path := file(make()), "--json")
    assert outcome.status == 2
    assert cause in outcome.err
    tracemalloc.start()
    with pytest.raises(ValueError, match=cause):
        Basic.load(path)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 5_000_000


@settings(max_examples=200)
@given(st.integers(0, 2000), st.binary(min_size=1, max_size=4))
def test_any_damage_gives_a_program_or_a_clear_error(file, place, patch):
    data = bytearray(zipped({"a.bas": "10 PRINT 1", "b.tfi": (DATA / "greet.tfi").read_bytes()}))
    data[place % len(data) : place % len(data) + len(patch)] = patch
    path = file(data)
    try:
        program = Basic.load(path, program="A")
    except ValueError as error:
        assert str(error).startswith(str(path))
    else:
        Console(program).step(5)
