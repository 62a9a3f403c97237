"""Keeps the totals of pages of 64 days and of books of 64 pages, so that every sum is short."""

import sys

SIZE = 64


def block_totals(values: list[int]) -> list[int]:
    return [sum(values[start : start + SIZE]) for start in range(0, len(values), SIZE)]


def main() -> None:
    sys.stdin.readline()
    days = [int(word) for word in sys.stdin.readline().split()]
    pages = block_totals(days)
    books = block_totals(pages)

    def total_of_first(count: int) -> int:
        page = count // SIZE
        book = page // SIZE
        return sum(books[:book]) + sum(pages[book * SIZE : page]) + sum(days[page * SIZE : count])

    totals: list[int] = []
    for line in sys.stdin:
        kind, first, second = line.split()
        day = int(first) - 1
        if kind == "SET":
            change = int(second) - days[day]
            days[day] += change
            pages[day // SIZE] += change
            books[day // SIZE // SIZE] += change
        else:
            totals.append(total_of_first(int(second)) - total_of_first(day))
    print("\n".join(map(str, totals)))


main()
