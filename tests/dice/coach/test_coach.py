import json
from pathlib import Path

import numpy as np
import pytest

from ti99roll.dice.coach import solver
from ti99roll.dice.coach.advice import LEVEL_NAMED, Coach
from ti99roll.dice.coach.audit import model_of
from ti99roll.dice.coach.models import LivesModel, UnmodelledGameError
from ti99roll.dice.coach.simulation import final_scores
from ti99roll.dice.rules.boxes import YAHTZEE
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.variants import GAMES, Poker, RollFive, Triple, Yahtzee

POSITIONS = json.loads((Path(__file__).parents[2] / "data/positions.json").read_text())
OPTIMUM = {
    "roll-five": (245.8708, 39.8),
    "yahtzee": (253.4116, 57.2),
    "poker": (402.4865, 119.6),
    "boxed": (254.5877, 59.6),
}


@pytest.mark.parametrize("game", OPTIMUM)
def test_the_expected_score_of_perfect_play(coach, game):
    assert coach(game).to_come((Card(),)) == pytest.approx(OPTIMUM[game][0], abs=0.0001)


def test_solve_computes_afresh(cli, coach, monkeypatch):
    coach("poker")
    monkeypatch.setattr(solver, "load_arrays", None)
    assert cli("solve", "--game", "poker", "--json").json["expected"] == pytest.approx(
        402.4865, abs=0.001
    )


def advise(cli, game, boxes, dice, rolls_left, *more):
    position = ("--open", boxes, "--dice", dice, "--rolls-left", rolls_left)
    return cli("advise", "--game", game, *position, *more, "--json")


@pytest.mark.parametrize("case", POSITIONS)
def test_reference_position(cli, case):
    boxes, dice = ",".join(case["open"]), "".join(map(str, case["dice"]))
    advice = advise(cli, "roll-five", boxes, dice, case["rolls_left"], "--top", case["upper"]).json
    assert advice["best"] == case["best"]
    assert advice["expected"] == pytest.approx(case["expected"], abs=0.0001)
    assert advice["options"][1]["cost"] == pytest.approx(case["margin"], abs=0.0001)


def test_advice_knows_of_repeats_and_jokers(cli):
    assert advise(cli, "yahtzee", "ones", "66666", 0, "--yahtzee", 50).json["best"] == {
        "score": "yahtzee"
    }
    assert advise(cli, "yahtzee", "ones", "66666", 0).json["best"] == {"score": "ones"}
    last = advise(cli, "poker", "pair", "1H2S3C5D6D", 0, "--jokers", 1).json
    assert (last["best"], last["expected"]) == ({"score": "joker"}, 17)
    drawing = advise(cli, "poker", "all", "6H6H6H6H1S", 1).json
    assert drawing["best"] == {"keep": [6] * 4, "suits": ["H"] * 4}


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (("roll-five", "ones", "123456", 1), "five dice, not 6"),
        (("roll-five", "sevens", "12345", 1), "no box 'sevens'"),
        (("roll-five", "", "12345", 1), "no box"),
        (("roll-five", "ones", "12345", 3), "--rolls-left"),
        (("roll-five", "ones,threes,fours,fives,sixes", "12345", 1, "--top", 7), "cannot make"),
        (("roll-five", "all", "12345", 1, "--top", 1), "cannot make"),
        (("roll-five", "ones", "12345", 1, "--jokers", 2), "no part of Roll Five"),
        (("yahtzee", "yahtzee", "12345", 1, "--yahtzee", 50), "is open"),
        (("yahtzee", "ones", "12345", 1, "--yahtzee", 100), "cannot be"),
        (("poker", "pair", "12345", 1), "needs a suit"),
        (("triple", "ones", "12345", 1), "too large to solve"),
    ],
)
def test_an_impossible_position_is_refused(cli, position, cause):
    outcome = advise(cli, *position)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def simulate(cli, game, level, games):
    return cli(
        "simulate", "--game", game, "--level", level, "--games", games, "--seed", 5, "--json"
    ).json


@pytest.mark.parametrize(
    ("game", "games"), [("roll-five", 4000), ("yahtzee", 4000), ("poker", 600), ("boxed", 4000)]
)
def test_simulated_perfect_play_is_within_sampling_error(cli, game, games):
    (mean, spread), found = OPTIMUM[game], simulate(cli, game, "perfect", games)
    assert found["mean"] == pytest.approx(mean, abs=3.5 * spread / games**0.5)
    assert found["sd"] == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize(
    ("level", "lowest", "highest"), [("novice", 165, 190), ("regular", 210, 228)]
)
def test_the_weaker_levels(cli, level, lowest, highest):
    assert lowest + 2 < simulate(cli, "roll-five", level, 3000)["mean"] < highest - 2


def test_the_triple_estimate_plays_well_and_knows_its_own_mean(cli, coach):
    found = simulate(cli, "triple", "perfect", 2000)
    assert found["mean"] > 1870
    assert coach("triple").to_come((Card(),) * 3) == pytest.approx(found["mean"], abs=30)


def test_the_histogram_counts_every_game(cli):
    lines = cli(
        "simulate", "--game", "roll-five", "--level", "novice", "--games", 77
    ).out.splitlines()
    assert sum(int(line[13:20]) for line in lines[4:]) == 77


@pytest.mark.parametrize("level", LEVEL_NAMED)
@pytest.mark.parametrize("game", GAMES)
def test_a_computer_plays_the_same_game_on_screen_as_in_a_simulation(start, coach, game, level):
    (player,) = start(f"--game {game} --players cpu:{level} --seed 77").state["players"]
    advisor = coach(game)
    scores = final_scores(
        advisor.model, advisor.future, LEVEL_NAMED[level], np.array([77]), lambda _: None
    )
    review = player["review"]
    assert player["total"] == scores[0]
    assert player["total"] == pytest.approx(
        review["expected"] + review["luck"] - review["mistakes"]
    )
    assert level == "regular" or (review["mistakes"] == 0) == (level != "novice")


class DearerRepeats(Yahtzee):
    def offer(self, card, box, hand):
        points = super().offer(card, box, hand)
        return 500 if points and card.uses(box) else points


class WildYahtzees(RollFive):
    def offer(self, card, box, hand):
        is_wild = card.uses(YAHTZEE) and YAHTZEE.needs(hand) and not card.uses(box)
        return box.premium or box.points(hand) if is_wild else super().offer(card, box, hand)


class ShortGame(RollFive):
    def is_full(self, card):
        return card.turns == 10


def test_the_coach_takes_its_points_from_the_rules():
    model = model_of(DearerRepeats())
    code = np.array([model.encode(Card().with_entry(YAHTZEE, 50))])
    assert model.score(code, YAHTZEE, np.array([1])).gain.tolist() == [500]


@pytest.mark.parametrize("rules", [WildYahtzees(), ShortGame(), Triple()], ids=type)
def test_the_coach_refuses_a_game_that_it_cannot_model(rules, cache):
    with pytest.raises(UnmodelledGameError, match=rules.name):
        Coach(rules, cache, print)


class TestCache:
    @pytest.fixture
    def solves(self, monkeypatch):
        made = []

        def solve(model, progress):
            made.append(model)
            return np.arange(float(model.size))

        monkeypatch.setattr(solver, "solve", solve)
        return made

    @staticmethod
    def fetch(folder):
        model = model_of(GAMES["poker"])
        assert (solver.solved_table(model, folder, print) == np.arange(model.size)).all()

    @pytest.mark.parametrize(
        "spoil",
        [
            lambda data: b"",
            lambda data: data[:-8],
            lambda data: data[:-1000] + b"\1" + data[-999:],
            lambda data: (
                b"ti99roll-table 1 123 456\n" + bytes(len(data))
            ),  # as earlier releases wrote it
            lambda data: data.replace(b"<f", b">f"),
        ],
    )
    def test_a_spoilt_table_costs_one_new_solve(self, tmp_path, solves, spoil):
        self.fetch(tmp_path)
        path = tmp_path / "poker.table"
        path.write_bytes(spoil(path.read_bytes()))
        self.fetch(tmp_path)
        self.fetch(tmp_path)
        assert len(solves) == 2

    def test_a_table_for_other_rules_is_stale(self, tmp_path, solves, monkeypatch):
        self.fetch(tmp_path)
        richer = Poker()
        richer.boxes = (Poker.boxes[0].paying(6), *Poker.boxes[1:])
        solver.solved_table(LivesModel(richer), tmp_path, print)
        assert len(solves) == 2

    def test_an_unwrisolver_is_no_error(self, tmp_path, solves):
        (tmp_path / "file").touch()
        self.fetch(tmp_path / "file" / "cache")
        assert len(solves) == 1
