"""A second method, for `gavel verify` to compare: a stretch is the difference of two totals."""

from itertools import accumulate

input()
totals: list[int] = [0, *accumulate(map(int, input().split()))]
print(max(total - lowest for total, lowest in zip(totals[1:], accumulate(totals, min))))
