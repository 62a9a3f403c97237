"""Runs the Python program that its first argument names, counting its blocks and comparisons.

The counts are appended to stderr when the program exits. traced_program.hpp describes the records.
"""

from __future__ import annotations

import ast
import atexit
import operator
import os
import sys
from collections.abc import Callable

LESS, EQUAL, GREATER, JUST_LESS, JUST_GREATER, LARGE_TIE = 1, 2, 4, 8, 16, 32
COUNT, OUTCOMES, TIES, LARGEST, GAP = range(5)
LARGEST_FIELD = 2**63 - 1
# A comparison that has run this often is no longer looked at.
OFTEN = 2000
OPERATORS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}

points: list[list[int]] = []


def note_numbers(point: list[int], left: float, right: float) -> None:
    size = int(min(abs(left), abs(right), LARGEST_FIELD))
    point[LARGEST] = max(point[LARGEST], size)
    if left == right:
        point[OUTCOMES] |= EQUAL | LARGE_TIE if size >> 20 else EQUAL
        point[TIES] += 1
        return
    point[OUTCOMES] |= LESS if left < right else GREATER
    gap = abs(left - right)
    if gap <= (1 if isinstance(gap, int) else 1e-6 * (1 + size)):
        point[OUTCOMES] |= JUST_LESS if left < right else JUST_GREATER
    if 1 <= gap < (point[GAP] or LARGEST_FIELD):
        point[GAP] = int(gap)


def compare(place: int, function: Callable[[object, object], object], left: object, right: object) -> object:
    result = function(left, right)
    point = points[place]
    point[COUNT] += 1
    if point[COUNT] > OFTEN:
        return result
    if isinstance(left, (int, float)) and isinstance(right, (int, float)):
        try:
            note_numbers(point, left, right)
        except (OverflowError, ValueError):  # An integer beyond any float, or a NaN.
            point[OUTCOMES] |= GREATER
    else:
        point[OUTCOMES] |= GREATER if result is True else LESS
    return result


def new_place() -> int:
    points.append([0] * 5)
    return len(points) - 1


def counter() -> ast.stmt:
    return ast.parse(f"_gavel_points[{new_place()}][0] += 1").body[0]


def traced_call(function: ast.expr, left: ast.expr, right: ast.expr) -> ast.expr:
    name = ast.Name("_gavel_compare", ast.Load())
    return ast.Call(name, [ast.Constant(new_place()), function, left, right], [])


class AddCounters(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.If, ast.For, ast.While, ast.FunctionDef, ast.ExceptHandler)):
            node.body.insert(0, counter())
        if isinstance(node, ast.If):
            node.orelse.insert(0, counter())
        if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in OPERATORS:
            module = ast.Name("_gavel_operator", ast.Load())
            function = ast.Attribute(module, OPERATORS[type(node.ops[0])], ast.Load())
            return traced_call(function, node.left, node.comparators[0])
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("min", "max"):
            plain = [argument for argument in node.args if not isinstance(argument, ast.Starred)]
            if len(plain) == len(node.args) == 2 and not node.keywords:
                return traced_call(node.func, plain[0], plain[1])
        return node


def write_points() -> None:
    records = [[place + 1, *point] for place, point in enumerate(points) if point[COUNT]] + [[0] * 6]
    fields = (field.to_bytes(8, sys.byteorder) for record in records for field in record)
    sys.stderr.flush()
    with open(2, "wb", closefd=False) as report:
        report.write(b"\ngavel trace\n" + b"".join(fields))


def main() -> None:
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    with open(sys.argv[0], "rb") as source:
        tree = ast.fix_missing_locations(AddCounters().visit(ast.parse(source.read())))
    program = type(sys)("__main__")
    vars(program).update(
        __file__=sys.argv[0], _gavel_points=points, _gavel_compare=compare, _gavel_operator=operator
    )
    sys.modules["gavel_trace"], sys.modules["__main__"] = sys.modules["__main__"], program
    atexit.register(write_points)
    exec(compile(tree, sys.argv[0], "exec", dont_inherit=True), vars(program))


main()
