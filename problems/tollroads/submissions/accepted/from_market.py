"""Settles the towns in order of their cost from the market, and stops at the carter's town."""

import gc
import heapq
import sys


def least_cost(roads: list[list[int]], towns: int) -> int:
    # A road or a route is one number, cost * towns + town, which compares faster than a pair.
    settled = [False] * towns
    routes = [towns - 1]
    while routes:
        route = heapq.heappop(routes)
        town = route % towns
        if town == 0:
            return route // towns
        if not settled[town]:
            settled[town] = True
            for road in roads[town]:
                if not settled[road % towns]:
                    heapq.heappush(routes, route - town + road)
    return -1


def main() -> None:
    gc.disable()  # There are many lists, and none becomes garbage.
    towns = int(sys.stdin.readline().split()[0])
    roads: list[list[int]] = [[] for _ in range(towns)]
    for line in sys.stdin:
        u, v, toll = map(int, line.split())
        roads[u - 1].append(toll * towns + v - 1)
        roads[v - 1].append(toll * towns + u - 1)
    print(least_cost(roads, towns))


main()
