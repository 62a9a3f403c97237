"""Made by Gavel. Reads the input into columns, one for each field of input.yaml."""

from __future__ import annotations

import sys

KINDS = [{"i": int, "l": int, "r": float, "t": str}[letter] for letter in "@KINDS@"]
LINES_AT_ONCE = 10000

columns: list[list] = [[] for _ in KINDS]
row_ends: list[list[int]] = [[] for _ in KINDS]
latest: list[object] = [0] * len(KINDS)
arguments: list[object] = []

lines = sys.stdin.buffer.read().decode("latin-1").replace("\r\n", "\n").split("\n")
if lines[-1] == "":
    lines.pop()
lines_read = 0
line = ""
words: list[str] = []
words_read = 0


def refuse_input() -> None:
    raise SystemExit("The input does not have the form that the task describes.")


def extend(column: int, texts: list[str]) -> None:
    try:
        columns[column] += map(KINDS[column], texts)
    except ValueError:
        refuse_input()
    if texts:
        latest[column] = columns[column][-1]


def gavel_next_line() -> None:
    global lines_read, line, words, words_read
    line = lines[lines_read] if lines_read < len(lines) else ""
    lines_read += 1
    words = line.split()
    words_read = 0


def gavel_words_left() -> int:
    return len(words) - words_read


def gavel_store(column: int, number: int) -> None:
    extend(column, [str(number)])


def gavel_read(column: int, count: int) -> None:
    global words_read
    if words_read + count > len(words):
        refuse_input()
    extend(column, words[words_read : words_read + count])
    words_read += count


def gavel_read_rest(column: int) -> None:
    extend(column, line.split(" ", words_read)[words_read:] or [""])


def gavel_read_lines(first: int, width: int, count: int) -> None:
    global lines_read
    while count > 0:
        taken = min(count, LINES_AT_ONCE)
        texts = " ".join(lines[lines_read : lines_read + taken]).split()
        if len(texts) != taken * width:
            refuse_input()
        for place in range(width):
            extend(first + place, texts[place::width])
        lines_read += taken
        count -= taken


def gavel_end_row(column: int) -> None:
    row_ends[column].append(len(columns[column]))


def gavel_goes_on(end: str) -> bool:
    """Whether another round follows. If the next line is `end`, this moves past it."""
    global lines_read
    if lines_read < len(lines) and lines[lines_read] != end:
        return True
    lines_read += 1
    return False


def gavel_lines_before(end: str) -> int:
    try:
        return lines.index(end, lines_read) - lines_read
    except ValueError:
        return max(0, len(lines) - lines_read)


def gavel_last(column: int) -> int:
    """The latest integer, or the length of the latest text."""
    value = latest[column]
    return len(value) if isinstance(value, str) else int(value)


gavel_max, gavel_abs, gavel_power = max, abs, pow
gavel_divide, gavel_remainder = int.__floordiv__, int.__mod__


def gavel_pass(column: int, depth: int) -> None:
    values = columns[column]
    if depth == 2:
        ends = row_ends[column]
        values = [values[begin:end] for begin, end in zip([0] + ends, ends)]
    arguments.append(values if depth > 0 else values[0])


def gavel_pass_rows(first: int, width: int) -> None:
    arguments.append(list(map(list, zip(*columns[first : first + width]))))


def read_cases() -> list[list[object]]:
    """The arguments of each call."""
    cases: list[list[object]] = []

    def gavel_run_case() -> None:
        cases.append(take_arguments())

    @READ@
    lines.clear()
    words.clear()
    return cases


def take_arguments() -> list[object]:
    global arguments, columns, row_ends
    arguments = []
    @PASS@
    columns = [[] for _ in KINDS]
    row_ends = [[] for _ in KINDS]
    return arguments
