import sys

from ti99roll.cli import main

sys.exit(main())
