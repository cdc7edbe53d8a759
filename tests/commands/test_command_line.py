import os
import subprocess
import sys

import pytest
from PIL import Image


def test_run_prints_the_screen_unless_an_output_is_named(cli, tmp_path):
    lines = cli("run").out.splitlines()
    assert (len(lines), {len(line) for line in lines}) == (24, {32})
    assert "AFTER TOM KROHN & PEWTERWARE" in "".join(lines)
    assert cli("run", "--frame", tmp_path / "frame.png") == (0, "", "")


def test_the_json_state(cli):
    options = (
        "--game",
        "roll-five",
        "--players",
        "ANN",
        "--seed",
        1,
        "--dice",
        "11123 65512 145 56",
    )
    state = cli("run", *options, "--keys", "enter 2 3 space 5 Space x x x", "--json").json
    assert state.pop("screen")[0].startswith("  SAVED 2 3 5")
    assert state == {
        "ever_lost": [],
        **{"game": "roll-five", "over": False, "winners": [], "player": 0, "card": 0},
        **{
            "pointer": "fives",
            "rolls": 3,
            "dice": [5, 5, 5, 6, 5],
            "suits": None,
            "held": [2, 3, 5],
        },
        "players": [
            {
                "name": "ANN",
                "total": 3,
                "assisted": True,
                "cards": [{"boxes": {"ones": 3}, "bonus": 0}],
            }
        ],
        "spoken": [],
        **{"standard": "ntsc", "overscan": 0, "seed": 1, "assisted": True, "turn": 2},
    }
    assert cli("run", "--json").json["game"] is None


def test_frame_and_png(cli, tmp_path):
    frame, png = tmp_path / "a frame; $1.png", tmp_path / "picture.png"
    cli("--standard", "pal", "run", "--frame", frame, "--png", png)
    with Image.open(frame) as dots, Image.open(png) as picture:
        assert (dots.mode, dots.size, dots.getpixel((0, 0))) == ("P", (284, 294), 4)
        assert picture.width / picture.height == pytest.approx(284 * 1.3735 / 294, rel=0.002)
        assert picture.getpixel((0, 0)) == (0x54, 0x55, 0xED)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("run --bogus", "--bogus"),
        ("bogus", "bogus"),
        ("run --game chess", "'chess'"),
        ("run --players 5", "1 to 4"),
        ("run --players 0", "1 to 4"),
        ("run --players A,B,C,D,E", "1 to 4"),
        ("run --players ANN,,BOB", "player 2 has no name"),
        ("run --players cpu:god", "'god'"),
        ("run --players cpu:", "not a level"),
        ("run --seed 1000000000", "999999999"),
        ("run --seed -1", "--seed"),
        ("run --dice 127", "'7'"),
        ("run --dice 1X", "'1X'"),
        ("run --game poker --dice 12", "needs a suit"),
        ("run --game yahtzee --dice 1H", "has a suit"),
        ("run --standard secam", "'secam'"),
        ("run --overscan 17", "'17'"),
        ("run --keys F13", "'F13'"),
        ("run --keys CTRL+", "'CTRL+'"),
        ("run --keys META+A", "'META+A'"),
        ("run --png no/such/folder.png", "no folder"),
        ("run --frame .", "is a folder"),
        ("run --frame " + "x" * 300, "cannot write"),
        ("run --export game.json", "no game is open"),
        ("run --load nowhere.json", "nowhere.json"),
        ("run --resume", "no unfinished game"),
        ("run --resume --game poker", "--game"),
        ("run --resume --seed 0", "--seed"),
        ("--resume records", "--resume"),
        ("--seed 0 records", "--seed"),
        ("--add-to-menu run", "--add-to-menu"),
        ("--data-dir run bogus", "bogus"),
        ("solve --game triple", "too large"),
        ("simulate --game poker --level novice --games 0", "--games"),
    ],
)
def test_bad_input_gets_status_2_and_its_cause(cli, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*words.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err.splitlines()[-1]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_it_points_to_run(data):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "ti99roll", "--data-dir", data]
    outcome = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert (outcome.returncode, outcome.stdout) == (2, "")
    assert "`ti99roll run`" in outcome.stderr
    assert "Traceback" not in outcome.stderr
