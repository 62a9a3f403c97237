"""Splits the fence into a lower and an upper chain, and finds the sides below and above a goat."""

import sys
from bisect import bisect_left

Point = tuple[int, int]


class Chain:
    """The sides that run to the right, which in counterclockwise order are the lower ones."""

    def __init__(self, posts: list[Point]) -> None:
        sides = zip(posts, posts[1:] + posts[:1])
        self.sides = sorted(start + end for start, end in sides if start[0] < end[0])
        self.ends = [side[2] for side in self.sides]

    def height(self, x: int, y: int) -> int:
        """Positive above the chain and zero on it; x must be within the chain's span."""
        x1, y1, x2, y2 = self.sides[bisect_left(self.ends, x)]
        return (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)


def main() -> None:
    post_count = int(sys.stdin.readline().split()[0])
    numbers = map(int, sys.stdin.read().split())
    points = list(zip(numbers, numbers))
    posts, goats = points[:post_count], points[post_count:]
    lower = Chain(posts)
    # Half a turn makes the upper chain a lower one.
    upper = Chain([(-x, -y) for x, y in posts])
    left, right = min(posts)[0], max(posts)[0]

    def locate(x: int, y: int) -> str:
        if not left <= x <= right:
            return "outside"
        clearance = min(lower.height(x, y), upper.height(-x, -y))
        if clearance < 0:
            return "outside"
        return "fence" if clearance == 0 or x in (left, right) else "inside"

    print("\n".join(locate(x, y) for x, y in goats))


main()
