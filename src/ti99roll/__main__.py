import sys

from ti99roll.cli import main

if __name__ == "__main__":
    sys.exit(main())
