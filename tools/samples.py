"""The files that the shake drops on the window, and the texts that it pastes into BASIC."""

import io
import json
import zipfile
from random import Random

from environment import ROOT
from ti99roll.basic.dialect import DIALECTS
from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.files.tokeniser import tape_records
from ti99roll.system.tape import write_tape

_DATA = ROOT / "tests" / "data"

# It keeps a data file on DSK1, reads it back, and prints.
_KEEPER = """\
10 OPEN #1:"DSK1.SCORES",APPEND
20 PRINT #1:"READ BACK"
30 CLOSE #1
40 OPEN #1:"DSK1.SCORES",INPUT
50 INPUT #1:A$
60 PRINT "DSK1 ";A$
70 OPEN #2:"PIO"
80 PRINT #2:A$
"""
_COMMANDS = (
    *("RUN", "CON", "LIST", "NEW", "NUM", "RES", "SIZE", "EDIT 10", "BYE", "OLD", "OLD CS1.2"),
    *("SAVE MINE", "SAVE DSK1.MINE", "OLD MINE\nLIST", "OLD MINE.1", "OLD TAPE1", "OLD GREET\nRUN"),
    *('RUN "DSK1.MINE"', 'DELETE "DSK1.SCORES"', 'DELETE "DSK1.MINE"'),
    *(f"OLD {path.stem}\nRUN" for path in sorted((ROOT / "assets" / "shelf").iterdir())),
)
# Each of these leaves its words on the screen, or its file in the folder, only if it has worked.
_DISK_WORK = (
    f"NEW\n{_KEEPER}RUN\n",
    '10 PRINT "OLD";" WORKS"\n11 END\nSAVE MINE\nNEW\nOLD MINE\nRUN\n',
    "NEW\n10 PRINT 1\nSAVE CS1\n" + "\n" * 8,
    "OLD CS1\n" + "\n" * 4,
)
WORDS_OF_DISK_WORK = ("DSK1 READ BACK", "OLD WORKS", "* DATA OK")
FILES_OF_DISK_WORK = ("SCORES", "printer.out.txt", "MINE.BAS", "TAPE1.WAV")
_ODD_TEXTS = ("", "é“→🎲\t\r\n\0\x1b", "?" * 1001, "10 REM\n" * 30_000, "9" * 900 + "\n")


def texts_to_paste() -> list[tuple[str, ...]]:
    """Return them in groups, each of which should be pasted about as often as the others."""
    cases = {
        name: json.loads((_DATA / "basic" / f"{name}.json").read_text())
        for name in ("cases", "file_cases", "prompt_cases")
    }
    return [
        _DISK_WORK,
        tuple(f"{command}\n" for command in _COMMANDS) + _ODD_TEXTS,
        tuple("\n".join(["NEW", *case["program"], "RUN\n"]) for case in cases["cases"]),
        tuple("\n".join(["NEW", *case["program"], "RUN\n"]) for case in cases["file_cases"]),
        tuple(case["typed"] for case in cases["prompt_cases"]),
    ]


def files_to_drop() -> dict[str, bytes]:
    """Return programs, disks, tapes, exports and screens by name, and a file that is none."""
    stored = [
        *(_DATA / "basic" / name for name in ("two.dsk", "glide.v9t9", "greet.tfi", "locked.bin")),
        _DATA / "version-2" / "game.json",
        _DATA / "README.md",
        ROOT / "assets" / "ROLLFIVE.BAS",
        ROOT / "tests" / "golden" / "title.png",
    ]
    files = {path.name: path.read_bytes() for path in stored}
    noise = Random(1).randbytes
    return files | {
        "KEEPER.BAS": _KEEPER.encode(),
        "games.zip": _zipped({"KEEPER.BAS": _KEEPER.encode(), "two.dsk": files["two.dsk"]}),
        "tape.wav": write_tape(tape_records(read_listing(_KEEPER), DIALECTS["basic"])),
        "dump.bin": noise(16392),
        "ART.TIAP": noise(6144),
        "ART.TIAC": noise(6144),
        "msx.sc2": bytes.fromhex("FE 0000 FF3F 0000") + noise(16384),
        "wide.mag": b"MS:40|1\nMP:" + b"|".join([b"32"] * 40),
    }


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        for name, data in files.items():
            writer.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def damaged(data: bytes, chance: Random) -> bytes:
    """Cut a file short, or change a few of its bytes, most often among the first."""
    if chance.random() < 0.3:
        return data[: chance.randrange(len(data))]
    changed = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        changed[int(len(data) * chance.random() ** 3)] = chance.randrange(256)
    return bytes(changed)


def mistyped(text: str, chance: Random) -> str:
    """Put some other sign in one place of a text."""
    place = chance.randint(0, len(text))
    return text[:place] + chance.choice('019AX$#,:;"()-= \n') + text[place + 1 :]
