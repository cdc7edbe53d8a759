"""Properties of whole games, played with random keys."""

import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from driver import Driver
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.storage.game_file import dump_match, parse_match

KEYS = ["ENTER"] * 8 + ["SPACE", "UP", "DOWN", "LEFT", "RIGHT", "F1", "F2", "F3", "F4", *"012345"]
REPEATING = {"yahtzee", "five_kind", "flush_five", "joker"}


def points(game):
    return {
        (seat, number, box): row.points
        for seat, cards in enumerate(game.sheets)
        for number, card in enumerate(cards)
        for box, row in card.rows.items()
    }


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=4)
@given(seed=st.integers(0, 999_999_999), seats=st.integers(1, 4), fives=st.integers(0, 12))
@example(seed=0, seats=1, fives=2)  # which in Boxed Yahtzee earns a bonus
def test_a_game_ends_and_adds_up(game, seed, seats, fives):
    chance, seats = random.Random(seed), min(seats, 2 if game == "triple" else 4)
    loaded = ("3H" if game == "poker" else "3") * 5 * fives
    with Driver(f"--game {game} --players {seats} --seed {seed} --dice", loaded) as driver:
        for _ in range(20_000):
            before = points(driver.game)
            after = points(driver.press(chance.choice(KEYS), wait=False).frames(7).game)
            changed = [place for place in after if after[place] != before.get(place)]
            if game == "boxed" and len(changed) == 2:  # a bonus goes beside the box that is filled
                assert [after[at] - before[at] for at in changed if at[2] == "yahtzee"] == [100]
            else:
                assert len(changed) <= 1
            assert before.keys() <= after.keys()
            for place in before.keys() & changed:
                assert game != "roll-five"
                assert place[2] in REPEATING
                assert after[place] > before[place]
            if driver.game.over:
                break
        state, match = driver.state, driver.table.session.saved.match
    assert state["over"]
    assert parse_match(dump_match(match)) == match
    totals = [player["total"] for player in state["players"]]
    assert state["winners"] == [seat for seat, total in enumerate(totals) if total == max(totals)]
    for player, cards in zip(state["players"], match.game.sheets, strict=True):
        sums = [sum(card["boxes"].values()) + card["bonus"] for card in player["cards"]]
        assert player["total"] == sum(sums)
        if game == "poker":
            assert cards[0].rows["joker"].uses == 3
        else:
            assert {len(card["boxes"]) for card in player["cards"]} == {13}
        review = player["review"]
        assert review["expected"] + review["luck"] - review["mistakes"] == pytest.approx(
            player["total"],
            abs=1e-2 if game == "triple" else 1e-6,  # its estimate has fewer digits
        )
        assert review["mistakes"] > 0
