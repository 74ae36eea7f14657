"""The cost of the shape measures and of the signed distance, on small and large grids."""

from _common import PROGRAMS, measure

print(measure(PROGRAMS / "shapes").output, end="")
