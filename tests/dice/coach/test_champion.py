from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest

from ti99roll.dice.coach import outlooks, simulation, survey
from ti99roll.dice.coach.advice import LEVEL_NAMED, PERFECT, moves_to
from ti99roll.dice.coach.champion import Champion, Standing
from ti99roll.dice.coach.hands import HOLD_ALL, HOLDS
from ti99roll.dice.coach.simulation import Solitaires, duels, final_totals, game_numbers, win_shares
from ti99roll.dice.rules.boxes import CHANCE, YAHTZEE
from ti99roll.dice.rules.card import Card
from ti99roll.dice.rules.dice import parse_dice
from ti99roll.dice.rules.game import Game
from ti99roll.dice.rules.moves import Hold, Roll, Score
from ti99roll.dice.rules.setup import Setup, read_players
from ti99roll.dice.rules.variants import GAMES

ROLL_FIVE = GAMES["roll-five"]


def quietly(share):
    pass


@pytest.fixture(scope="module")
def champion(coach, cache):
    return Champion(coach("roll-five"), cache, quietly)


@pytest.fixture
def small_tables(monkeypatch):
    """For the last few turns only, which are quick to work out."""
    monkeypatch.setattr(outlooks, "_MOST_BYTES", 500_000)
    monkeypatch.setattr(outlooks, "_BYTES_A_SHEET", 50_000)
    monkeypatch.setattr(survey, "_LAST_TURNS", 1)


def card(total, *open_boxes):
    """With every point in the last used box."""
    used = [box for box in ROLL_FIVE.boxes if box not in open_boxes]
    return Card.of((box, total * (box is used[-1])) for box in used)


def position(dice, rolls, *cards):
    setup = Setup(ROLL_FIVE, read_players(str(len(cards))), seed=1)
    return Game(setup, tuple((one,) for one in cards), dice=parse_dice(dice), rolls=rolls)


@pytest.mark.parametrize(
    ("rival", "choice"),
    [(229, Hold(frozenset({0, 1}))), (222, Score("chance")), (400, Hold(frozenset(range(4))))],
    ids=["behind", "ahead", "hopeless"],
)
def test_it_takes_risks_only_when_it_needs_them(champion, rival, choice):
    game = position("66443", 2, card(200, CHANCE), card(rival))
    assert champion.choose(game) == choice


def test_it_chases_the_leader_among_several_rivals(champion):
    own, rivals = card(200, CHANCE), [card(150), card(229), card(220)]
    assert champion.choose(position("66441", 2, own, *rivals)) == Hold(frozenset({0, 1}))


def test_it_keeps_a_yahtzee_open_only_when_nothing_else_can_win(champion):
    own = card(200, CHANCE, YAHTZEE)
    assert champion.choose(position("11235", 3, own, card(215, YAHTZEE))) == Score("yahtzee")
    assert champion.choose(position("11235", 3, own, card(250, YAHTZEE))) == Score("chance")


def test_it_knows_a_rivals_chance_of_a_yahtzee(champion, coach):
    def standing(one):
        return Standing(
            coach("roll-five").position((one,)), np.array([GAMES["roll-five"].card_total(one)])
        )

    def worth(rival):
        return champion.plan(standing(card(200, CHANCE)), [standing(rival)]).expected[0]

    won, lost = worth(card(190)), worth(card(240))
    assert (won - worth(card(190, YAHTZEE))) / (won - lost) == pytest.approx(0.046029, abs=5e-5)


def test_it_sees_no_future_die(champion):
    game = position("66443", 2, card(200, CHANCE), card(222))
    setups = [
        game.setup._replace(seed=face, loaded=parse_dice(str(face) * 10)) for face in range(1, 7)
    ]
    assert {champion.choose(game._replace(setup=s)) for s in setups} == {champion.choose(game)}


def test_it_wins_more_than_perfect_play_with_the_same_dice(champion, coach):
    advisor, seeds = coach("roll-five"), game_numbers(5, 3000)
    ours, theirs = (duels(advisor, one, PERFECT, seeds, quietly) for one in (champion, PERFECT))
    assert (ours[1] == theirs[1]).all()
    assert win_shares(ours).mean() > win_shares(theirs).mean() + 0.005
    assert ours[0].mean() < theirs[0].mean()


@pytest.mark.parametrize("game", ["yahtzee", "poker"])
def test_the_table_has_the_solvers_means_where_a_turn_can_repeat(
    coach, tmp_path, small_tables, monkeypatch, game
):
    monkeypatch.setattr(survey, "_FORESIGHT", 0)
    advisor = coach(game)
    found, codes = survey.survey(advisor, tmp_path, quietly), advisor.model.layers()[1]
    spread = found.own.of(codes)
    assert spread.mean == pytest.approx(advisor.table[codes], abs=0.001)
    assert spread.waves[:, 0] == pytest.approx(1, abs=0.001)


def batch_choices(advisor, players, seeds, monkeypatch):
    """Each game's choices in order, and the totals."""
    choices = defaultdict(list)

    class Watched(Solitaires):
        def roll_out(self, turn, level):
            has_stopped = set()

            def holds(*position):
                chosen = level.holds(*position)
                has_stopped.update(self.playing[chosen == HOLD_ALL])
                for game, hold in zip(self.playing, chosen, strict=True):
                    if game not in has_stopped:
                        choices[game].append(Hold(frozenset(np.flatnonzero(HOLDS[hold]))))
                return chosen

            return super().roll_out(turn, SimpleNamespace(holds=holds))

        def score(self, turn, dice, slots):
            for game, slot in zip(self.playing, slots, strict=True):
                choices[game].append(Score(turn.slots[slot].box.id, turn.slots[slot].card))
            super().score(turn, dice, slots)

    monkeypatch.setattr(simulation, "Solitaires", Watched)
    return choices, final_totals(advisor, players, seeds)


@pytest.mark.parametrize(
    ("game_id", "levels"),
    [
        ("roll-five", "champion perfect"),
        ("roll-five", "novice champion regular champion"),
        ("yahtzee", "perfect champion"),
        ("boxed", "champion champion perfect"),
        ("poker", "champion perfect"),
        ("triple", "perfect champion"),
    ],
)
def test_a_simulation_makes_the_same_moves_as_the_table(
    coach, champion, request, tmp_path, monkeypatch, game_id, levels
):
    advisor, levels, seeds = coach(game_id), levels.split(), game_numbers(3, 3)
    if game_id != "roll-five":
        request.getfixturevalue("small_tables")
        champion = Champion(advisor, tmp_path, quietly)
    players = [champion if level == "champion" else LEVEL_NAMED[level] for level in levels]
    expected, totals = batch_choices(advisor, players, seeds, monkeypatch)
    seats = read_players(",".join(f"cpu:{level}" for level in levels))
    for number, seed in enumerate(seeds.tolist()):
        game, made = Game.start(Setup(GAMES[game_id], seats, seed)), []
        while not game.over:
            game = game if game.dice else game.after(Roll())
            player = players[game.player]
            is_champion = player is champion
            made.append(
                player.choose(game) if is_champion else advisor.advise_in(game, player).best
            )
            for move in moves_to(game, made[-1]):
                game = game.after(move)
        assert made == expected[number]
        assert game.totals == totals[:, number].tolist()


def test_the_player_goes_first_in_every_other_game(coach):
    advisor, seeds, novice = coach("roll-five"), game_numbers(1, 3), LEVEL_NAMED["novice"]
    totals = duels(advisor, PERFECT, novice, seeds, quietly)
    assert (totals[:, ::2] == final_totals(advisor, (PERFECT, novice), seeds[::2])).all()
    assert (totals[::-1, 1:2] == final_totals(advisor, (novice, PERFECT), seeds[1:2])).all()


def test_a_tie_counts_half():
    assert win_shares(np.array([[9, 5, 1], [5, 5, 5]])).tolist() == [1, 0.5, 0]


def simulate(cli, level, games, *more):
    return cli(
        "simulate", "--game", "roll-five", "--level", level, "--games", games, "--seed", 5, *more
    )


def test_simulate_against_a_level(cli, champion):
    alone = simulate(cli, "champion", 200, "--json").json
    assert alone == simulate(cli, "perfect", 200, "--json").json | {"level": "champion"}
    found = simulate(cli, "champion", 200, "--against", "novice", "--json").json
    assert found.keys() == alone.keys() | {"against", "wins", "wins_error"}
    wins = found["wins"]
    assert 0.8 < wins < 0.97
    assert found["wins_error"] == pytest.approx((wins * (1 - wins) / 200) ** 0.5, rel=0.05)
    assert "% against champion" in simulate(cli, "novice", 1, "--against", "champion").out
    assert "--against" in simulate(cli, "novice", 1, "--against", "nobody").err


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: data[:-8],
        lambda data: data[:5000] + bytes([data[5000] ^ 1]) + data[5001:],
        lambda data: (
            b"ti99roll-outlooks 1 123 456\n" + bytes(len(data))
        ),  # as earlier releases wrote it
        lambda data: data.replace(b"<f", b">f"),
    ],
)
def test_a_spoilt_table_costs_one_rebuild(coach, tmp_path, small_tables, spoil):
    advisor, path = coach("roll-five"), tmp_path / "roll-five.outlooks"
    Champion(advisor, tmp_path, quietly)
    sound, rebuilding, reading = path.read_bytes(), [], []
    path.write_bytes(spoil(sound))
    Champion(advisor, tmp_path, rebuilding.append)
    Champion(advisor, tmp_path, reading.append)
    assert (rebuilding, rebuilding[-1], reading) == (sorted(rebuilding), 1, [])
    assert path.read_bytes() == sound


def test_seed_0_is_a_seed_like_any_other(cli):
    words = ["simulate", "--game", "roll-five", "--level", "novice", "--games", 5, "--seed", 0]
    assert cli(*words, "--json").json["seed"] == 0
