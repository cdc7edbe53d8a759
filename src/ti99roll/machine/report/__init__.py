"""The British report: one page of all that overscan hid in a run, and why."""
