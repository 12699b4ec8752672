"""The released import path of a method's doubling window."""

from lasttake_core.cube import Window

__all__ = ["Window"]
