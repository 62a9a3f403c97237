"""Made by Gavel. Loads the solution, calls @NAME@ for each test case and prints what it returns.

The program starts in the solution's file, so that its syntax errors are compile errors. Gavel puts
HOOK into that file, before any statement that could print or read.
"""

from __future__ import annotations

import _ast
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, NoReturn

HOOK = b'__import__("gavel_driver").run(globals())'
NAME = "@NAME@"
RESULT = "@RESULT@"
RETURNS_LIST = "@RESULT_DEPTH@" == "1"
WANTED = {"i": "an integer", "l": "an integer", "r": "a number", "b": "True or False", "t": "a string"}
INTEGER_END = 2**31 if RESULT == "i" else 2**63


class Prints(io.RawIOBase):
    """Shows the start of what the solution prints. More could pass the limit on output."""

    room = 2000

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if self.room > 0:
            os.write(2, bytes(data[: self.room]))
            self.room -= len(data)
            if self.room <= 0:
                os.write(2, b"\n[further prints are left out]\n")
        return len(data)


def is_own_test(statement: _ast.stmt) -> bool:
    call = statement.value if isinstance(statement, _ast.Expr) else None
    is_print = isinstance(call, _ast.Call) and getattr(call.func, "id", "") == "print"
    return is_print or isinstance(statement, _ast.Assert)


def load(source: bytes, start: dict[str, Any]) -> Callable[..., object]:
    """Runs the file as an import would, but goes on after a statement that fails."""
    path = start["__file__"]
    tree = compile(source, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    module = sys.modules["gavel_solution"] = type(sys)("gavel_solution")
    names = vars(module)
    names["__file__"] = path
    statements = [statement for statement in tree.body if not is_own_test(statement)]
    futures = [one for one in statements if getattr(one, "module", "") == "__future__"]
    # Under `gavel harden`, the solution counts its blocks and comparisons.
    tracer = sys.modules.get("gavel_trace")
    names.update((name, value) for name, value in start.items() if name.startswith("_gavel_"))
    function = None
    for statement in statements:
        tree.body = futures + [statement]
        if tracer:
            tracer.ast.fix_missing_locations(tracer.AddCounters().visit(tree))
        try:
            exec(compile(tree, path, "exec", dont_inherit=True), names)
        except (Exception, SystemExit) as error:
            print(f"Line {statement.lineno}, outside {NAME}, was left unfinished: {error!r}")
        # A test such as `total = total([1, 2])` must not replace the function.
        if callable(names.get(NAME)):
            function = names[NAME]
        elif function:
            names[NAME] = function
    if function:
        return function
    for owner in names.values():
        if isinstance(owner, type) and owner.__module__ == module.__name__ and hasattr(owner, NAME):
            return lambda *arguments: getattr(owner(), NAME)(*arguments)
    raise NameError(f"{NAME} must be defined at the top of the file, outside any other block")


def refuse_result(value: object, wanted: str) -> NoReturn:
    hint = " Is a `return` missing? Printing the result does not count." if value is None else ""
    raise TypeError(f"{NAME} returned {value!r:.60}, where the task asks for {wanted}.{hint}")


def real_text(number: float) -> str:
    text = f"{number:.10f}".rstrip("0")
    return "0.0" if text == "-0." else text + "0" if text.endswith(".") else text


def text_of(value: Any) -> str:
    if RESULT == "t":
        if isinstance(value, str):
            return value
    elif hasattr(value, "__float__") and not isinstance(value, (str, complex)):
        if RESULT == "r":
            return real_text(float(value))
        if RESULT == "b" and value in (False, True):
            return "true" if value else "false"
        if RESULT != "b" and value % 1 == 0:
            if not -INTEGER_END <= value < INTEGER_END:
                refuse_result(value, f"an integer of {INTEGER_END.bit_length()} bits")
            return str(int(value))
    refuse_result(value, WANTED[RESULT])


def result_text(result: Any) -> str:
    if RETURNS_LIST and (isinstance(result, (str, dict)) or not hasattr(result, "__iter__")):
        refuse_result(result, "a list")
    values = list(result) if RETURNS_LIST else [result]
    are_plain_integers = RESULT in "il" and set(map(type, values)) == {int}
    if are_plain_integers and -INTEGER_END <= min(values) and max(values) < INTEGER_END:
        texts = list(map(str, values))
    else:
        texts = [text_of(value) + "@AFTER_VALUE@" for value in values]
    return "@BETWEEN_VALUES@".join(texts) + "@AFTER_RESULT@"


def report(error: Exception, path: str, source: bytes) -> None:
    """Prints the traceback with the solution's own lines, and without the driver's."""
    # The solution's file may have the name of a module that traceback imports.
    del sys.path[0]
    import linecache
    import traceback

    linecache.cache[path] = (len(source), None, source.decode(errors="replace").splitlines(True), path)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    parts = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    sys.stderr.write("\nTraceback (most recent call last):\n" + "".join(parts))


def run(start: dict[str, Any]) -> NoReturn:
    """`start` holds the globals of the solution's file."""
    results = open(os.dup(1), "w", encoding="utf-8", errors="replace", newline="")
    os.dup2(2, 1)
    prints = sys.stdout = io.TextIOWrapper(io.BufferedWriter(Prints()), "utf-8", "replace")
    with open(start["__file__"], "rb") as file:
        source = file.read().replace(HOOK + b"; ", b"").replace(HOOK + b"\n", b"")
    # Collecting garbage while rows are made would take longer than making them.
    gc.disable()
    import gavel_input

    cases = gavel_input.read_cases()
    gc.enable()
    with results:
        try:
            function = load(source, start)
            for arguments in cases:
                results.write(result_text(function(*arguments)))
        except Exception as error:
            if not prints.closed:
                prints.flush()
            report(error, start["__file__"], source)
            raise SystemExit(1) from None
    raise SystemExit(0)
