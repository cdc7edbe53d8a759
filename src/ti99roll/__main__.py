"""Lets `python -m ti99roll` stand for the `ti99roll` command."""

import sys

from ti99roll.cli import main

if __name__ == "__main__":
    sys.exit(main())
