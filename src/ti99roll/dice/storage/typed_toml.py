"""Puts right the quotes that habit leaves out of TOML, or that an editor has curled.

Valid TOML is never touched. In any other line the value is read as items between commas, each in
one pair of quotes or in none.
"""

import json
import re
import tomllib

_ASSIGNMENT = re.compile(r'\s*+("[^"]*+"\s*+|[^"=#]++)=(.*)')
_ITEM = re.compile(
    r"""\s*+ (?:
        "([^"\\]*+)" | '([^']*+)'                   # in straight quotes,
      | \u201c([^\u201d]*+)\u201d | \u2018([^,]*)\u2019 | \u00ab([^\u00bb]*+)\u00bb  # curly ones,
      | \A([^"'])\Z                                 # a lone sign,
      | (?!['\u2018\u2019(])                        # or bare: then no quote starts it,
        ([^",;#\[\]{}\u201c\u201d\u201e\u00ab\u00bb]++)  # stands within it
        (?<!')                                      # or ends it
    ) \s*+ (?:,|\Z)""",
    re.VERBOSE,
)


def tidied(text: str) -> str:
    lines = re.split(r"\r\n?|\n", text)
    if not _is_toml("\n".join(lines)):
        lines = [line if _is_toml(line) else _quoted(line, at) for at, line in enumerate(lines, 1)]
    return "\n".join(lines)


def _quoted(line: str, number: int) -> str:
    code, *comment = re.split(r"(?=\s#)", line, maxsplit=1)
    assignment = _ASSIGNMENT.fullmatch(code)
    if not assignment or code.count("[") > code.count("]"):  # part of a list of several lines
        if not re.search("[\"']", code):
            code = re.sub("[\u201c\u201d]", '"', code)
        return code.strip() + "".join(comment)
    key, value = assignment[1].strip().strip("\"'\u201c\u201d"), assignment[2].strip()
    if value.startswith("[") and value.endswith("]"):
        value = value[1:-1].strip()
    items, place = [], 0
    while place < len(value):
        if not (item := _ITEM.match(value, place)):
            raise ValueError(f'line {number} is unclear; write "pal", or ["ANN", "BOB"]')
        items.append("".join(filter(None, item.groups())).strip())
        place = item.end()
    meant = (key, items[0] if len(items) == 1 else items)
    return " = ".join(json.dumps(part, ensure_ascii=False) for part in meant) + "".join(comment)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
