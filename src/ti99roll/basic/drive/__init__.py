"""The disk drive and the printer, which the interpreter knows only as `Devices`."""
