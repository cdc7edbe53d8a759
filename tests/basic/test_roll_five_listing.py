"""`assets/ROLLFIVE.BAS`, played by its screen and held to our own rules."""

import random
import re
from collections import Counter

import numpy as np
import pytest

from ti99roll import Basic, Console, Television
from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.variants import GAMES
from ti99roll.system.assets import asset_text

LISTING = asset_text("ROLLFIVE.BAS")
BOXES = GAMES["roll-five"].boxes
ROWS = [*range(7, 13), *range(14, 21)]
BONUS_ROW, TOTAL_ROW = 13, 21
WHITE = 15


def table(players=1, loaded="", seed=1):
    """Loaded dice come from DATA in place of RND."""
    listing = LISTING
    if loaded:
        listing = listing.replace("D(I)=INT(RND*6)+1", "READ D(I)")
        listing += "".join(
            f"{9000 + n} DATA {die}\n" for n, die in enumerate(loaded.replace(" ", ""))
        )
    console = Console(Basic.parse(listing, "basic", 1000, seed))
    console.press(str(players))
    return console


def dice(console):
    """By counting each die's pips."""
    picture = console.vdp.render()
    faces = (picture[11:30, left + 3 : left + 22] for left in range(32, 232, 40))
    return "".join(str(np.count_nonzero(face != WHITE) // 9) for face in faces)


def pointer(console):
    (row,) = [number for number, row in enumerate(console.text()) if row[0] != " "]
    return ROWS.index(row)


def figure(console, row, seat):
    return console.text()[row][15 + 4 * seat : 18 + 4 * seat].strip()


def test_it_fits_a_bare_console():
    assert len(LISTING) <= 12_000
    assert max(map(len, LISTING.splitlines())) <= 112
    assert LISTING.isascii()


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_a_whole_game_is_scored_by_our_rules(players):
    console, chance = table(players, seed=players), random.Random(players)
    cards = [{} for _ in range(players)]
    for _ in BOXES:
        for seat, card in enumerate(cards):
            for _ in range(2):
                shown = dice(console)
                best = Counter(shown).most_common(1)[0][0]
                kept = [place for place, face in enumerate(shown) if face == best]
                console.press(f"0 {' '.join(str(place + 1) for place in kept)} SPACE")
                assert all(dice(console)[place] == best for place in kept)
            assert pointer(console) == min(set(range(13)) - set(card))
            console.press(chance.choice(["E ", "X "]) * chance.randrange(4))
            box = pointer(console)
            assert box not in card
            card[box] = BOXES[box].points(parse_dice(dice(console)))
            console.press("ENTER")
            assert figure(console, ROWS[box], seat) == str(card[box])
            assert figure(console, TOTAL_ROW, seat) == str(total(card))
    best = max(map(total, cards))
    winners = [f"P{seat + 1}" for seat, card in enumerate(cards) if total(card) == best]
    assert re.fullmatch(f"{' '.join(winners)} WINS? WITH {best}", console.text()[5].strip())


def total(card):
    top = sum(points for box, points in card.items() if box < 6)
    return sum(card.values()) + 35 * (top >= 63)


@pytest.mark.parametrize("hand", ["66666", "65565", "14243", "62354", "12345", "33331", "12356"])
def test_a_hand_is_worth_the_same_in_every_box(hand):
    console = table(loaded=hand * 13)
    console.press("ENTER " * 13)
    assert [figure(console, row, 0) for row in ROWS] == [
        str(box.points(parse_dice(hand))) for box in BOXES
    ]


@pytest.mark.parametrize(("ones", "bonus"), [("11123", "35"), ("11223", "-")])
def test_the_bonus_comes_at_63_and_a_tie_is_shared(ones, bonus):
    hands = [ones, "22213", "33312", "44412", "55512", "66612", *["12346"] * 7]
    console = table(2, "".join(hand * 2 for hand in hands))
    console.press("ENTER " * 12)
    assert figure(console, BONUS_ROW, 1) == bonus
    console.press("ENTER " * 14)
    assert "P1 P2 WIN WITH" in console.text()[5]


def test_the_manuals_example_and_its_refusals():
    console = table(loaded="65512 145 56")
    console.press("2 3 SPACE")
    assert (dice(console), console.text()[0][:18].split()) == ("15545", ["SAVED", "2", "3"])
    console.press("1 2 3 4 5 SPACE")
    assert "all five saved" in console.text()[5]
    console.press("0 5 3 2 2 SPACE SPACE")
    assert (dice(console), console.text()[0][8:14]) == ("55565", "2 3 5 ")
    assert "no rolls left" in console.text()[5]


def test_a_british_set_loses_its_pointer_and_nothing_else():
    console = table()
    picture = console.vdp.render()
    lost = Television("pal", 12).lost_dots(console.vdp)
    assert lost == np.count_nonzero(picture[:, :8] != picture[0, 0]) > 0


def test_the_prompt_loads_it(cli):
    outcome = cli("basic", "--type", r"OLD ROLLFIVE\nRUN\n", "--speed", 1000, "--json").json
    assert outcome["dialect"] == "basic"
    assert "HOW MANY PLAYERS?" in outcome["screen"][23]


def test_it_listens_as_soon_as_it_has_asked_how_many_play():
    console = Console(Basic.parse(LISTING, "basic", 10))
    while "PRESS 1-4" not in "".join(console.text()):
        console.step(1)
    console.step(2)
    assert console.state == "waiting"
