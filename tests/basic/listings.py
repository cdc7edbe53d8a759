"""Runs listings as a person at the console would."""

from pathlib import Path

from ti99roll import Basic, Console

DATA = Path(__file__).parents[1] / "data" / "basic"


def run(listing, typed="", speed=1000, **options):
    console = Console(Basic.parse(listing, speed=speed, **options))
    console.type(typed)
    return console


def watched(machine, typed="", frames=120):
    """Paste, and then run frames as a window does, which looks out for a saved file."""
    if typed:
        machine.paste(typed)
    for _ in range(frames):
        machine.reload_if_saved()
        machine.step()
    return machine


def said(console):
    """The rows that are not blank, without the margin."""
    return [line for row in console.text() if (line := row[2:].rstrip())]


def words(console):
    return " ".join(" ".join(said(console)).split())


def since(console, command):
    """The rows that are not blank after the last one that is this command."""
    rows = said(console)
    return rows[len(rows) - rows[::-1].index(command) :]
