"""Searches backwards: a push can end on a cell only with an obstacle just beyond it, and can have
begun on any cell in the line behind. It often prints other words than the forward search."""

import sys


def pushes(rows: list[str]) -> str:
    stride = len(rows[0]) + 1
    rink = "#" * stride + "#".join(rows) + "#" * (stride + 1)
    steps = {"W": -1, "S": stride, "E": 1, "N": -stride}
    start, mark = rink.index("@"), rink.index("X")

    first_push = {mark: ("", mark)}
    queue = [mark]
    for end in queue:
        for letter, step in steps.items():
            cell = end - step
            while rink[end + step] == "#" and rink[cell] != "#":
                if cell not in first_push:
                    first_push[cell] = (letter, end)
                    queue.append(cell)
                cell -= step
        if start in first_push:
            break
    else:
        return "impossible"

    letters = []
    while start != mark:
        letter, start = first_push[start]
        letters.append(letter)
    return "".join(letters)


words = iter(sys.stdin.read().split())
for _ in range(int(next(words))):
    height, _width = int(next(words)), next(words)
    print(pushes([next(words) for _ in range(height)]))
