"""Mistake: looks at the first row alone, which is all there is in the subtask "corridor"."""

import sys

lines = sys.stdin.read().splitlines()
corridor = lines[1]
for line in lines[1 + int(lines[0].split()[0]) :]:
    start, goal, fall = map(int, line.split()[1::2])
    left, right = sorted((start, goal))
    print("no" if left <= fall <= right or "#" in corridor[left - 1 : right] else "yes")
