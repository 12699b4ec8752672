"""The released import path of a method's verdict on the cube."""

from lasttake_core.cube import CubeVerdict, Doubling

__all__ = ["CubeVerdict", "Doubling"]
