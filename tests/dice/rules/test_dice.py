from collections import Counter

import pytest

from ti99roll.dice.rules.dice import KINDS, kind_of_word, mix, roll_word, thrown_kind


def test_the_mixer_is_splitmix64():
    # The generator's first outputs from a state of 0, as published.
    assert [mix(0, step) for step in range(2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize(
    ("seed", "dice"),
    [(0, "3C 2H 1S 6D 2H"), (1983, "4D 1D 3S 2H 3D"), (999999999, "1C 5D 5D 1H 3S")],
)
def test_a_game_number_gives_the_same_dice_in_every_release(start, seed, dice):
    state = start(f"--game poker --seed {seed}").press("ENTER").state
    assert " ".join(map("{}{}".format, state["dice"], state["suits"])) == dice


def test_extreme_words_stay_in_range_and_favour_no_face():
    highest_fair = 2**64 - 17
    assert {kind_of_word(highest_fair - step) for step in range(KINDS)} == set(range(KINDS))
    redrawn = [kind_of_word(word) for word in range(highest_fair + 1, 2**64)]
    assert set(redrawn) <= set(range(KINDS))
    assert redrawn != list(range(16))
    assert kind_of_word(0) == 0


def test_faces_and_suits_are_even_and_neighbours_independent():
    words = [roll_word(seed, 0, turn, 0) for seed in range(2000) for turn in range(20)]
    pairs = Counter((thrown_kind(word, 0), thrown_kind(word, 1)) for word in words)
    expected = len(words) / KINDS**2
    chi_square = sum((count - expected) ** 2 / expected for count in pairs.values())
    assert len(pairs) == KINDS**2
    assert 575 - 4 * 34 < chi_square < 575 + 4 * 34


def test_a_die_does_not_depend_on_what_else_was_held_or_scored(start):
    one = start("--game roll-five --seed 5").press("1 2 SPACE")
    other = start("--game roll-five --seed 5").press("3 SPACE")
    assert one.state["dice"][3:] == other.state["dice"][3:]
    assert one.press("ENTER").state["dice"] == other.press("X SPACE ENTER").state["dice"]


def test_the_seed_takes_over_when_loaded_dice_run_out(start):
    plain = start("--game roll-five --seed 5").state["dice"]
    assert start("--game roll-five --seed 5 --dice '6, 6'").state["dice"] == [6, 6, *plain[2:]]
