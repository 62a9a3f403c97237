"""Spreads a wave from the exits, one second at a time, until it has met everyone."""

from __future__ import annotations

import sys


def drill_time(plan: list[str]) -> int | None:
    # With a wall after each row, cells can be numbered without a step wrapping round.
    stride = len(plan[0]) + 1
    cells = "#".join(plan)
    dry = {cell for cell, symbol in enumerate(cells) if symbol in ".P"}
    waiting = {cell for cell in dry if cells[cell] == "P"}
    wave = {cell for cell, symbol in enumerate(cells) if symbol == "X"}
    seconds = 0
    while wave and waiting:
        wave = {cell + step for cell in wave for step in (-stride, -1, 1, stride)} & dry
        for cell in wave:
            dry.remove(cell)
            waiting.discard(cell)
        seconds += 1
    return None if waiting else seconds


answer = drill_time(sys.stdin.read().split()[2:])
print("trapped" if answer is None else answer)
