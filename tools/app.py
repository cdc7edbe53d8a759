"""Set everything up if need be, and build the app for this system, as one archive in dist/."""

import os

from environment import ROOT, run_module

os.environ["PYTHONPATH"] = str(ROOT / "tools")
run_module("bundle", extra="app")
