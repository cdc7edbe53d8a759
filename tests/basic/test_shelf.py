"""The programs that come with BASIC, and the words of CALL SAY."""

import re
from pathlib import Path

import numpy as np
import pytest
from listings import said, since, words

from ti99roll import Basic, Console, DiceGames, Television
from ti99roll.basic.cartridge import bare_prompt
from ti99roll.basic.effects.phrases import entries_of
from ti99roll.basic.files.shelf import OUR_GAME, SHELF
from ti99roll.machine.chips import vocabulary
from ti99roll.system.assets import asset_text
from voice.basic_words import BASIC_ENTRIES

GOLDEN = Path(__file__).parents[1] / "golden"
SIX = [name for name in SHELF if name != OUR_GAME]


def started(name, frames):
    program = Basic.parse(asset_text(f"shelf/{name}.BAS"))
    console = Console(program, Television("pal", overscan=12))
    console.step(frames)
    return console


def sprite(console, number):
    """The row and column of a sprite, as CALL POSITION gives them."""
    y, x = console.vdp.read_vram(0x300 + 4 * (number - 1), 2)
    return (y + 2) % 256, x + 1


def steer(console, keys):
    console.release()
    console.hold(keys)
    console.step(4)


def test_old_alone_lists_each_with_a_line_and_each_loads():
    console = Console(bare_prompt(None))
    console.type("OLD\n")
    heading, *rows = since(console, "OLD")
    assert heading == "the shelf has"
    assert [row.split(maxsplit=1) for row in rows] == [*map(list, SHELF.items())]
    for name in SIX:
        console.type(f"OLD {name}\nLIST 100\n")
        assert f"100 REM {name}:" in words(console)


def test_a_persons_own_program_hides_ours():
    console = Console(bare_prompt(None))
    console.type("10 PRINT 7\nSAVE BEES\nNEW\nOLD\nOLD BEES\nRUN\n")
    assert said(console)[-2] == " 7"
    assert SHELF["BEES"] not in words(console)


@pytest.mark.parametrize("name", SIX)
def test_each_keeps_to_a_british_set_and_looks_like_this(name, golden_frame):
    console = started(name, 1500)
    assert console.error is None
    assert console.ever_lost() == []
    golden_frame(console, path=GOLDEN / f"shelf-{name.lower()}.png")


@pytest.mark.parametrize("name", SIX)
def test_each_shows_a_title_or_its_picture_within_three_seconds(name):
    assert said(started(name, 150))


def test_the_page_of_f7_looks_like_this(golden_frame):
    console = Console(bare_prompt(None), Television("pal", overscan=12))
    console.press("F7")
    golden_frame(console, path=GOLDEN / "basic-aid.png")


@pytest.mark.parametrize(
    ("bee", "keys", "winner"), [(1, ["UP", "DOWN", "LEFT", "RIGHT"], "GOLD"), (2, "IMJK", "BLUE")]
)
def test_either_bee_can_win(bee, keys, winner):
    console = started("BEES", 500)
    for _ in range(900):
        if "WINS" in console.text()[22]:
            break
        (y, x), (to_y, to_x) = sprite(console, bee), sprite(console, 3)
        ways = [y - to_y > 8, to_y - y > 8, x - to_x > 8, to_x - x > 8]
        steer(console, " ".join(key for key, goes in zip(keys, ways, strict=True) if goes))
    assert f"{winner} WINS" in words(console)


def test_the_lander_crashes_if_left_and_lands_if_flown():
    console = started("LANDER", 1200)
    assert "TOO FAST" in words(console)
    console.press("HOLD:Y WAIT:10 RELEASE:Y WAIT:40")
    pad = 8 * console.vdp.read_vram(19 * 32, 32).index(104 + 96) + 9
    path = [sprite(console, 1)] * 4
    while "AGAIN" not in console.text()[22] and len(path) < 900:
        (y, x), (last_y, last_x) = sprite(console, 1), path[-4]
        aim = x + 6 * (x - last_x) - pad
        burn = "UP" if y - last_y > (4 if y < 70 else 2) else ""
        steer(console, f"{burn} {'LEFT' if aim > 4 else 'RIGHT' if aim < -4 else ''}")
        path.append((y, x))
    assert "LANDED" in words(console)


def test_the_robots_number_is_found_by_halving_and_it_spells_nothing():
    console = started("GUESS", 1)
    console.type("")
    while span := re.search(r"(\d+) TO (\d+)", console.text()[21]):
        console.type(f"{(int(span[1]) + int(span[2])) // 2}\n")
    assert re.search("GOT IT IN [1-7] ", words(console))
    for phrase in re.findall(r'TALK\("(.*?)"', asset_text("shelf/GUESS.BAS")):
        assert " ".join(entries_of(phrase)).rstrip(" .") == phrase.lower().rstrip("?!")


def test_every_entry_of_the_synthesizers_list_has_a_sound_of_its_own():
    recorded = vocabulary.recordings(vocabulary.BASIC_WORDS)
    assert list(recorded) == BASIC_ENTRIES
    assert len(set(recorded.values())) == len(recorded)
    assert [entry for entry in recorded if list(entries_of(entry.upper())) != [entry]] == []


@pytest.mark.parametrize(
    ("phrase", "entries"),
    [
        ("HELLO ZOE", "hello/z/o/e"),
        ("#TEXAS INSTRUMENTS#+COMPUTER", "texas instruments/computer"),
        ("-1.5, UHOH!", "negative/one/point/five/,/uhoh/."),
        ("YAHTZEE", "yahtzee"),
    ],
)
def test_say_takes_words_phrases_and_numbers_and_spells_the_rest(phrase, entries):
    assert "/".join(entries_of(phrase)) == entries


def test_a_break_stops_a_long_spelling():
    console = Console(Basic.parse('10 CALL SAY(RPT$("Q",200))\n20 GOTO 20'))
    console.press("WAIT:200 HOLD:F4 WAIT:60")
    assert "BREAKPOINT" in words(console)
    assert not np.any(console.samples()[-9000:])


def test_the_dice_games_never_read_basics_words(monkeypatch):
    read = []
    monkeypatch.setattr(
        vocabulary, "asset_text", lambda name: read.append(name) or asset_text(name)
    )
    vocabulary.recordings.cache_clear()
    Console(DiceGames(game="roll-five", dice="66666")).press("UP ENTER")
    assert read == [vocabulary.DICE_WORDS]
