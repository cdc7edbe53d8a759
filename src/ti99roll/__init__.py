"""Roll Five on a TI-99/4A screen. `Vdp` is the only public name; all else is private."""

from ti99roll.console.vdp import Vdp

__all__ = ["Vdp"]
