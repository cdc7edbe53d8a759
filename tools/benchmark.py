"""Measure each piece of work beside its baseline, in one run, and print a Markdown table."""

import argparse
import os
import platform

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy
import pygame

from benchmarks import (
    basic,
    champion,
    coach,
    daily,
    frames,
    honours,
    outputs,
    picture,
    records,
    response,
    speech,
    tape,
    tube,
    window,
)

PARTS = {
    "picture": picture,
    "tube": tube,
    "response": response,
    "speech": speech,
    "window": window,
    "coach": coach,
    "champion": champion,
    "records": records,
    "daily": daily,
    "honours": honours,
    "frames": frames,
    "basic": basic,
    "tape": tape,
    "outputs": outputs,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,"
        f" Python {platform.python_version()}, numpy {numpy.__version__},"
        f" pygame {pygame.version.ver}\n"
    )
    print("| work | ours | baseline | ratio | target |\n|---|--:|--:|--:|---|")
    for part in options.only:
        for row in PARTS[part].measure():
            print(row, flush=True)


if __name__ == "__main__":
    main()
