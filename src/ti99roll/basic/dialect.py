"""All that differs between TI BASIC and Extended BASIC: grammar, screen, words and pace."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ti99roll.basic import errors
from ti99roll.basic.errors import Fault
from ti99roll.basic.random_numbers import BasicRandomNumbers, ExtendedRandomNumbers, RandomNumbers
from ti99roll.machine.chips.colours import Colour


@dataclass(frozen=True)
class Pace:
    """How long the console takes over each part of a statement, in sixtieths of a second."""

    scroll: float
    hchar_cell: float = 0
    vchar_cell: float = 0
    scan_token: float = 0  # in the scan before a run
    string: float = 0  # each one that an expression makes or uses
    printed_number: float = 0
    read_item: float = 0
    defined_function: float = 0
    fractional_power: float = 0  # beyond what a whole power takes
    repetition: float = 0  # each one that RPT$ makes
    pattern: float = 0  # each one after the first that a CALL CHAR defines
    moving_sprite: float = 0  # taken from every frame, for each one after the first
    statements: Mapping[str, float] = field(default_factory=dict)  # by their class in `tree`
    operations: Mapping[str, float] = field(default_factory=dict)
    subprograms: Mapping[str, float] = field(default_factory=dict)  # a dialect has no other CALLs


@dataclass(frozen=True, eq=False)
class Dialect:
    """One of the two BASICs. No other module needs to know which of them it is running."""

    name: str  # as `--dialect` takes it
    title: str

    # Grammar
    extra_words: frozenset[str]  # reserved here, and plain names in the other dialect
    has_extended_grammar: bool  # `::`, `!`, statements after THEN, SUB, ON ERROR and so on
    most_dimensions: int
    only_in_program: tuple[str, ...]  # the keywords that cannot run at the prompt

    # Screen and keyboard
    last_character: int  # that CALL CHAR can redefine
    patterns_in_a_char: int  # that one string of CALL CHAR can hold
    colour_sets: tuple[int, int]
    running_backdrop: Colour
    typing_rows: int  # that a line or a reply may fill
    print_blanks_row: bool  # PRINT blanks what is left of a row when it ends it
    has_exact_key_zero: bool  # the 0 that CALL KEY gives for X or M is equal to 0

    # What the console says
    ready: str
    done: str
    warning: str
    breakpoint: tuple[str, ...]  # its rows, where {} stands for the line
    retry_prompt: str | None  # after a bad reply. With None, INPUT asks as it did before
    place_indent: int  # of `IN 110`, on a row of its own
    names_line_of_open_loop: bool  # in the error for a FOR with no NEXT
    remark_padding: str  # what LIST adds after REM, and what is stored after a remark
    mild_faults: frozenset[Fault]  # warnings here, and not errors
    silent_faults: frozenset[Fault]  # not even warnings here

    random_numbers: type[RandomNumbers]
    pace: Pace

    def message(self, fault: Fault) -> str:
        """A fault in this dialect's words."""
        return getattr(fault, self.name) or fault.basic


_EXTENDED_WORDS = """
    ACCEPT ALL AND AT BEEP DIGIT ERASE ERROR IMAGE LINPUT MAX MIN NOT NUMERIC OR PI RPT$ RUN SIZE
    SUBEND SUBEXIT UALPHA USING VALIDATE WARNING XOR"""
_ONLY_IN_PROGRAM = ("DATA", "DEF", "GO", "GOSUB", "GOTO", "INPUT", "LINPUT", "RETURN", "SUB")
_SLOW_FUNCTIONS = ("SIN", "COS", "TAN", "ATN", "EXP", "LOG")
_COMMON_OPERATIONS = {"/": 0.4, "*": 0.2, "(": 0.03}

TI_BASIC = Dialect(
    name="basic",
    title="TI BASIC",
    extra_words=frozenset(),
    has_extended_grammar=False,
    most_dimensions=3,
    only_in_program=(*_ONLY_IN_PROGRAM, "FOR", "NEXT"),
    last_character=159,
    patterns_in_a_char=1,
    colour_sets=(1, 16),
    running_backdrop=Colour.LIGHT_GREEN,
    typing_rows=4,
    print_blanks_row=False,
    has_exact_key_zero=False,
    ready="TI BASIC READY",
    done="** DONE **",
    warning="* WARNING:",
    breakpoint=("* BREAKPOINT AT {}",),
    retry_prompt="TRY AGAIN: ",
    place_indent=3,
    names_line_of_open_loop=False,
    remark_padding=" ",
    mild_faults=frozenset(),
    silent_faults=frozenset({errors.TRUNCATED}),
    random_numbers=BasicRandomNumbers,
    pace=Pace(
        scroll=3.6,
        hchar_cell=0.065,
        vchar_cell=0.1,
        scan_token=0.3,
        string=0.45,
        printed_number=4,
        read_item=2.2,
        defined_function=2.9,
        fractional_power=18.7,
        statements={"Let": 0.08, "Next": 0.08, "For": 0.2, "Print": 2.4, "Read": 1, "Text": 0.04},
        operations={
            **_COMMON_OPERATIONS,
            **dict.fromkeys(_SLOW_FUNCTIONS, 7.7),
            **{"^": 2.8, "SQR": 3.5, "RND": 0.6, "INT": 0.3, "STR$": 4, "VAL": 1, "SEG$": 1.7},
        },
        subprograms={
            **{"CLEAR": 2.2, "SCREEN": 2.2, "COLOR": 2.6, "CHAR": 6.4, "HCHAR": 2.5},
            **{"VCHAR": 2.5, "GCHAR": 2.6, "KEY": 2.3, "JOYST": 2.8, "SOUND": 4.1, "FILES": 2},
        },
    ),
)

EXTENDED_BASIC = Dialect(
    name="extended",
    title="Extended BASIC",
    extra_words=frozenset(_EXTENDED_WORDS.split()),
    has_extended_grammar=True,
    most_dimensions=7,
    only_in_program=_ONLY_IN_PROGRAM,
    last_character=143,  # the last 16 make room for its sprites
    patterns_in_a_char=4,
    colour_sets=(0, 14),
    running_backdrop=Colour.CYAN,
    typing_rows=5,
    print_blanks_row=True,
    has_exact_key_zero=True,
    ready="* READY *",
    done="* READY *",
    warning="* WARNING",
    breakpoint=("* BREAKPOINT IN {}", ""),
    retry_prompt=None,
    place_indent=2,
    names_line_of_open_loop=True,
    remark_padding="",
    mild_faults=frozenset({errors.NO_PROGRAM}),
    silent_faults=frozenset(),
    random_numbers=ExtendedRandomNumbers,
    pace=Pace(
        scroll=3,
        hchar_cell=0.065,
        vchar_cell=0.1,
        scan_token=0.1,
        string=0.26,
        read_item=3.15,
        defined_function=3.6,
        fractional_power=10.9,
        repetition=0.142,
        pattern=5,
        moving_sprite=0.0168,
        statements={"Let": 0.09, "Next": 0.13, "For": 0.2, "Print": 2, "Read": 0.8, "Text": 0.04},
        operations={
            **_COMMON_OPERATIONS,
            **dict.fromkeys(_SLOW_FUNCTIONS, 3.7),
            **{"^": 0.55, "SQR": 3, "RND": 4, "INT": 0.15, "STR$": 1, "VAL": 0.8, "SEG$": 0.9},
        },
        subprograms={
            **{"CLEAR": 1.1, "SCREEN": 1, "COLOR": 0.9, "CHAR": 4.6, "HCHAR": 0.85},
            **{"VCHAR": 0.85, "GCHAR": 0.9, "KEY": 1.2, "JOYST": 1.3, "SOUND": 2.6},
            **{"CHARPAT": 3, "CHARSET": 10, "SPRITE": 2.1, "COLOR #": 1, "PATTERN": 1},
            **{"LOCATE": 1.1, "MOTION": 1.1, "MAGNIFY": 1, "DELSPRITE": 1, "DELSPRITE ALL": 3},
            **{"POSITION": 1.7, "DISTANCE": 2.5, "COINC": 1.6, "COINC ALL": 1},
            **{"PEEK": 1, "LOAD": 1, "FILES": 1},
            **{"SAY": 5, "SPGET": 5, "ERR": 1, "VERSION": 1, "INIT": 1},
        },
    ),
)

DIALECTS = {dialect.name: dialect for dialect in (TI_BASIC, EXTENDED_BASIC)}
