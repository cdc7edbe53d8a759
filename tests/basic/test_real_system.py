"""What the real TI BASIC and Extended BASIC were seen to do."""

import json

import pytest
from listings import DATA, run, said

CASES, MORE_CASES, PROMPT_CASES, NUMBERS, FILES = (
    json.loads((DATA / f"{name}.json").read_bytes())
    for name in ("cases", "more_cases", "prompt_cases", "numbers", "manifest")
)
FILE_CASES = json.loads((DATA / "file_cases.json").read_bytes())
KEYS = {
    **{"\n": "ENTER", " ": "SPACE", "\b": "LEFT", "\t": "RIGHT", "\v": "UP", "\x1a": "DOWN"},
    **{"\x02": "F4", "\x06": "F8", "\x07": "F3"},
}


def rows_of(outcome):
    rows = enumerate(outcome.json["screen"], start=1)
    return {str(number): row.rstrip() for number, row in rows if row.strip()}


@pytest.mark.parametrize("case", CASES + MORE_CASES, ids=lambda case: case["name"])
def test_case(cli, tmp_path, case):
    (file := tmp_path / "case.bas").write_text("\n".join(case["program"]))
    options = ["--dialect", case["dialect"], f"--type={case.get('typed', '')}", "--frames", 1]
    outcome = cli("basic", file, *options, "--speed", 1000, "--json")
    if "rows" in case:
        assert rows_of(outcome) == case["rows"]
    if case.get("rows", {}).get("24") != " >":  # which shows all that it said as it stopped
        assert outcome.json["error"] == case.get("error")
        assert outcome.json["state"] == ("error" if "error" in case else "waiting")


@pytest.mark.parametrize("case", FILE_CASES, ids=lambda case: case["name"])
def test_a_case_with_files(cli, tmp_path, case):
    (file := tmp_path / "case.bas").write_text("\n".join(case["program"]))
    (disk := tmp_path / "disk").mkdir()
    for name, lines in case.get("files", {}).items():
        (disk / f"{name.removeprefix('DSK1.')}.BAS").write_text("\n".join(lines))
    in_memory = [] if "files" in case else [[]]
    for options in [["--disk", disk], *in_memory]:
        outcome = cli(
            "basic", file, "--dialect", case["dialect"], *options, "--speed=1000", "--json"
        )
        assert outcome.json["error"] == case.get("error")
        if "rows" in case:
            assert rows_of(outcome) == case["rows"]


@pytest.mark.parametrize("case", PROMPT_CASES, ids=lambda case: case["name"])
def test_the_prompt(cli, case):
    keys = " ".join(KEYS.get(character, character) for character in case["typed"])
    outcome = cli("basic", "--dialect", case["dialect"], "--keys", keys, "--speed", 1000, "--json")
    assert rows_of(outcome) == case["rows"]


@pytest.mark.parametrize(("expression", "printed"), NUMBERS.items())
def test_a_number_is_printed_as_there(expression, printed):
    assert said(run(f'10 PRINT "[";{expression};"]"'))[0] == f"[{printed}]"


@pytest.mark.parametrize(
    ("file", "program"),
    [(file, program) for file in FILES for program in file["programs"]],
    ids=lambda each: each.get("file") or each["name"],
)
def test_a_saved_program_runs_and_lists(cli, file, program):
    words = ["basic", DATA / file["file"], "--speed", 100, "--json"]
    words += ["--program", program["name"].lower()] * (len(file["programs"]) > 1)
    outcome = cli(*words)
    assert (outcome.json["dialect"], rows_of(outcome)) == (program["dialect"], program["rows"])
    listed = cli(*words, "--keys", "F4 L I S T ENTER").json
    if program["protected"]:
        assert listed["error"] == "* PROTECTION VIOLATION"
    else:
        remark = " REM  " if program["dialect"] == "basic" else " REM "  # as each lists one
        lines = [line.replace(" REM ", remark) for line in program["listing"]]
        rows = "".join(line.ljust(-(-len(line) // 28) * 28) for line in lines)
        assert rows in "".join(row[2:30] for row in listed["screen"])
