"""What is said in a game, when, and how it reaches the ear."""

import wave

import numpy as np
import pygame
import pytest

from desk import Desk, stroke
from ti99roll.machine.chips.speech import SpeechPlayer, speak
from ti99roll.machine.chips.vocabulary import coded

TO_THE_BONUS = "--game roll-five --seed 1 --dice '11123 22213 33312 44412 55555 66612'"


def test_moments_are_a_yahtzee_a_bonus_and_a_win(start):
    game = start(TO_THE_BONUS).finish()
    total = game.game.totals[0]
    assert game.state["spoken"] == [
        "yahtzee!",
        "35 bonus points!",
        f"game over. player 1 wins with {total} points",
    ]
    assert start(TO_THE_BONUS, "--speech", "off").finish().state["spoken"] == []


@pytest.mark.parametrize("edition", ["cartridge", "1983"])
def test_all_lets_a_game_be_followed_by_ear(start, edition):
    options = "--game roll-five --players ANN,BOB --dice '65512 145 12346' --speech all --edition"
    assert start(options, edition).press("2 3 SPACE E ENTER F8").state["spoken"] == [
        *["your turn, player 1", "6, 5, 5, 1, 2", "the ones, 1 point"],
        *["keeping 5", "keeping 5 and 5", "1, 5, 5, 4, 5", "the ones, 1 point"],
        *["chance, 20 points", "player 1 scores 20 points in chance. total 20"],
        *["your turn, player 2", "1, 2, 3, 4, 6", "the ones, 1 point"],
        *["your turn, player 1", "1, 5, 5, 4, 5", "keeping 5 and 5", "chance, 20 points"],
    ]
    assert start("--resume --speech all").state["spoken"][:2] == [
        "your turn, player 1",
        "1, 5, 5, 4, 5",
    ]


def test_a_computer_waits_for_the_voice_but_a_key_does_not(start):
    def frames_of_its_turn(options):
        game, frames = (
            start(f"--game roll-five --players cpu:novice,ANN --seed 1 {options}", wait=False),
            0,
        )
        while game.game.player == 0:
            frames += 1
            game.frames(1)
        return frames

    assert frames_of_its_turn("--speech all") > 2 * frames_of_its_turn("--speech all --mute")
    game = start("--game roll-five --players cpu:novice,ANN --speech all", wait=False).frames(120)
    assert game.machine.speech.is_speaking
    assert game.press("DOWN", wait=False).game.player == 1


def voice_in(cli, tmp_path, *options):
    """What speech adds to a run's sound. Nothing else differs for a person alone."""
    tracks = []
    for speech in ("all", "off"):
        file = tmp_path / f"{speech}.wav"
        cli(
            "run",
            "--game",
            "roll-five",
            "--dice",
            "65512",
            *options,
            "--speech",
            speech,
            "--wav",
            file,
        )
        with wave.open(str(file)) as reader:
            tracks.append(np.frombuffer(reader.readframes(10**7), np.int16).astype(int))
    spoken, silent = tracks
    return spoken - np.pad(silent, (0, len(spoken) - len(silent)))


def pieces_of(*phrases):
    player = SpeechPlayer(keeps_words=False)
    for phrase in phrases:
        player.say(phrase, coded(phrase))
    return list(
        iter(lambda: (piece := player.take_piece(44_100, 1)) is not None and [piece], False)
    )


def test_pieces_join_into_what_the_chip_says():
    heard = np.concatenate([piece for (piece,) in pieces_of("full house", "yahtzee!")])
    chip = np.concatenate([frame for data in coded("full house yahtzee!") for frame in speak(data)])
    assert len(heard) == pytest.approx(len(chip) * 44_100 / 8000, abs=1)
    assert np.abs(heard[441:30_000:441] - chip[79::80][:68].astype(int)).max() <= 1


def test_newer_news_cuts_off_older_and_the_last_is_heard_whole(cli, tmp_path):
    last = sum(len(piece) for (piece,) in pieces_of("the fives, 10 points"))
    voice = voice_in(cli, tmp_path, "--keys", "X X X X")
    start_of_last = len(voice) - last
    assert start_of_last / 44_100 == pytest.approx(0.85 + 4 * 0.5, abs=0.2)
    assert np.abs(voice[start_of_last:]).max() > 2000


def test_leaving_the_game_stops_the_voice_at_once(cli, tmp_path):
    voice = voice_in(cli, tmp_path, "--keys", "F9 Y")
    assert np.flatnonzero(voice)[-1] / 44_100 == pytest.approx(0.85 + 2 * 0.5, abs=0.06)


def test_volume_and_mute_apply(cli, tmp_path, data):
    usual = np.abs(voice_in(cli, tmp_path)).max()
    assert not voice_in(cli, tmp_path, "--mute").any()
    assert not voice_in(cli, tmp_path, "--keys", "CTRL+M")[2 * 44_100 :].any()
    (data / "settings.toml").write_text("volume = 3")
    quiet = np.abs(voice_in(cli, tmp_path, "--data-dir", data)).max()
    assert quiet / usual == pytest.approx((3 / 7) ** 2, rel=0.02)


def test_the_window_streams_it_and_stops_at_mute(start):
    game = start("--game roll-five --speech all")
    desk = Desk(game.machine, game.cartridge).send(frames=3)
    voice = pygame.mixer.Channel(1)
    assert voice.get_busy()
    assert game.machine.speech.take_piece(8000, 1) is not None  # most of it is not made yet
    desk.send(*stroke(pygame.K_m, pygame.KMOD_LCTRL))
    assert voice.get_queue() is None
    assert game.machine.speech.take_piece(8000, 1) is None
    pygame.quit()


def test_it_is_a_setting_on_the_options_screen(start):
    assert start().press("SPACE O" + " DOWN" * 5 + " RIGHT").settings.speech == "all"
    assert start("--game poker --seed 1").press("ENTER").state["spoken"][0].count(" of ") == 5


def test_no_offer_is_told_in_a_computers_turn(start):
    game = start("--game roll-five --players cpu:novice,ANN --seed 1 --speech all")
    spoken = game.state["spoken"]
    its_turn = spoken[: spoken.index("your turn, player 2")]
    offers = [phrase for phrase in its_turn if "point" in phrase and "scores" not in phrase]
    assert len(its_turn) > 2
    assert offers == []
