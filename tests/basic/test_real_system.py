"""What the real TI BASIC and Extended BASIC were seen to do."""

import json

import pytest
from listings import DATA, run, said

CASES, NUMBERS, FILES = (
    json.loads((DATA / f"{name}.json").read_bytes()) for name in ("cases", "numbers", "manifest")
)


def rows_of(outcome):
    rows = enumerate(outcome.json["screen"], start=1)
    return {str(number): row.rstrip() for number, row in rows if row.strip()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(cli, tmp_path, case):
    (file := tmp_path / "case.bas").write_text("\n".join(case["program"]))
    options = ["--dialect", case["dialect"], f"--type={case.get('typed', '')}", "--frames", 1]
    outcome = cli("basic", file, *options, "--speed", 1000, "--json")
    assert outcome.json["error"] == case.get("error")
    assert outcome.json["state"] == ("error" if "error" in case else "waiting")
    if "rows" in case:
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
        rows = "".join(line.ljust(-(-len(line) // 28) * 28) for line in program["listing"])
        assert rows in "".join(row[2:30] for row in listed["screen"])
