"""Set everything up if need be, and run the tests. Arguments go on to pytest."""

from environment import ROOT, run_module

run_module("pytest", extra="test", folder=ROOT)
