"""The programs that come with BASIC, which OLD finds unless a person has one of the same name."""

from ti99roll.basic.files.listing import read_listing
from ti99roll.basic.language.program import Program
from ti99roll.system.assets import asset_text

OUR_GAME = "ROLLFIVE"
SHELF = {
    OUR_GAME: "the dice game",
    "ROUND": "three birds sing",
    "SAILING": "a bay at sunset",
    "BEES": "a race for two",
    "GUESS": "a game that talks",
    "QUILT": "never the same",
    "LANDER": "land on the moon",
}


def from_shelf(name: str) -> Program:
    program = read_listing(asset_text(f"{name}.BAS" if name == OUR_GAME else f"shelf/{name}.BAS"))
    program.name = name
    return program


def is_from_shelf(program: Program) -> bool:
    name = program.name.upper()
    return name in SHELF and program.lines == from_shelf(name).lines


def shelf_list(hidden: list[str]) -> list[str]:
    """A row of the screen for each program, but for those that these names hide."""
    return [f"{name:9}{about}" for name, about in SHELF.items() if name not in hidden]
