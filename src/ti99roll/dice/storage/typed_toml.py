"""Mends what editors and habit do to TOML, but only where one reading is possible.

A line that cannot be mended is left as it is, and the parser then names it by its number.
"""

import json
import re
import tomllib

_ASSIGNMENT = re.compile(r"""\s*(?P<key>"[^"]*"\s*|[^\s"'=#][^=#]*)=(?P<value>[^#]*)(?P<rest>.*)""")
# One name, up to the next comma.
_NAME = re.compile(
    r"""\s*+ (?:
        "([^"\\]*)" | '([^']*)'                     # in straight quotes,
      | \u201c([^\u201d]*)\u201d | \u2018([^,]*)\u2019 | \u00ab([^\u00bb]*)\u00bb  # curly ones,
      | (?!['\u2018\u2019(])                        # or none: then no quote starts it,
        ([^",;\[\]{}\u201c\u201d\u201e\u00ab\u00bb]++)  # stands within it
        (?<!')                                      # or ends it
    ) \s*+ (?:,|\Z)""",
    re.VERBOSE,
)


def tidied(text: str) -> str:
    lines = []
    for line in re.split(r"\r\n?|\n", text):
        code, mark, comment = line.partition("#")
        if '"' not in code:
            code = re.sub("[\u201c\u201d]", '"', code)
        lines.append(code.replace("\u00a0", " ") + mark + comment)
    whole = "\n".join(lines)
    if _is_toml(whole):
        return whole
    return "\n".join(_quoted(line, number) for number, line in enumerate(lines, start=1))


def _quoted(line: str, number: int) -> str:
    """Put in quotes what TOML cannot read without: pal, True, 12%, CTRL+Z or ANN, BOB."""
    parts = _ASSIGNMENT.fullmatch(line)
    if not parts or _is_toml(line):
        return line
    key, value = parts["key"].strip(" \t\"'"), parts["value"].strip()
    if value.count("[") > value.count("]") or value.count('"') % 2:
        return line  # it goes on below, or is broken off
    # Any text is a name, so a stray sign would pass unnoticed there. Other values get checked.
    meant = _names(value) if key.lower() == "players" else value.strip(" \t\"'[]")
    may_have_hash = key.lower() == "players" and parts["rest"] and parts["value"][-1:].isalnum()
    if meant is None or may_have_hash:
        raise ValueError(f'the names in line {number} are unclear; write them as ["ANN", "BOB"]')
    key, value = json.dumps(key, ensure_ascii=False), json.dumps(meant, ensure_ascii=False)
    return f"{key} = {value}  {parts['rest']}".rstrip()


def _names(value: str) -> list[str] | None:
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip()
    names, place = [], 0
    while place < len(value):
        if not (name := _NAME.match(value, place)):
            return None
        names.append("".join(filter(None, name.groups())).strip())
        place = name.end()
    return names


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
