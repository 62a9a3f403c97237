"""Runs one pytest test, or lists them all. runner.hpp describes the input and the report."""

from __future__ import annotations

import os
import sys
from typing import Any, Callable, NoReturn

DEBIAN_PACKAGES = "/usr/lib/python3/dist-packages"
FRAMEWORK = {"pytest", "_pytest", "pluggy", "unittest"}


def read_request() -> tuple[Callable[[bool, str], NoReturn], str]:
    """Returns the function that writes the report and exits, and the test's id."""
    secret, test_id = os.read(0, 1 << 16).decode().split("\n")[:2]
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    path, own_process = os.path.abspath(".gavel-report"), os.getpid()
    # A test may replace these with mocks.
    create, write, leave, process = os.open, os.write, os._exit, os.getpid

    def finish(passed: bool, text: str) -> NoReturn:
        if process() == own_process:
            report = create(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
            write(report, (secret if passed else text).encode(errors="backslashreplace"))
        leave(0)

    return finish, test_id


def without_internals(failure: str, folder: str) -> str:
    """Drops the frames of Python's and pytest's own files, and the folder's path."""
    kept, is_internal = [], False
    for line in failure.splitlines():
        if not line.startswith((" ", "E ")):
            is_internal = "/lib/python" in line or "/lib/pypy" in line or line.startswith("<frozen")
        is_filler = line.startswith(("Hint: make sure", "Traceback:", "ImportError while import"))
        if not is_filler and (not is_internal or line.startswith("E ")):
            kept.append(line)
    return "\n".join(kept).replace(os.path.relpath(folder) + "/", "").replace(folder + "/", "")


class Recorder:
    """The pytest plugin that chooses the test and notes how it went."""

    def __init__(self, test_id: str) -> None:
        self.test_id = test_id
        self.ids: list[str] = []
        self.failures: list[str] = []
        self.outcomes: list[str] = []

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        self.ids = [item.nodeid for item in items]
        items[:] = [item for item in items if item.nodeid == self.test_id][:1]

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self.failures.append(report.longreprtext)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.pytest_collectreport(report)
        if report.when in ("setup", "call", "teardown"):
            self.outcomes.append(report.outcome)


def let_own_modules_win(folder: str) -> None:
    """A solution may be called queue.py, although pytest has loaded the standard one by now."""
    sys.path.insert(0, folder)
    for name in os.listdir(folder):
        module = name[:-3] if name.endswith(".py") else None
        if module and module != "__main__" and module not in FRAMEWORK:
            sys.modules.pop(module, None)


def main() -> NoReturn:
    finish, test_id = read_request()
    folder = sys.path.pop(0)
    sys.path.append(DEBIAN_PACKAGES)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        import pytest
    except ImportError:
        finish(False, "failed\npytest is missing. On Debian: apt install python3-pytest")

    with open(".gavel-test-files", encoding="utf-8") as listed:
        files = [test_id.split("::")[0]] if test_id else listed.read().splitlines()

    class ModuleOrder:
        @pytest.hookimpl(tryfirst=True)
        def pytest_collection(self) -> None:
            let_own_modules_win(folder)

    recorder = Recorder(test_id)
    options = ["-q", "--tb=short", "-c", os.devnull, "--capture=sys", "--import-mode=prepend"]
    options += ["--rootdir", folder, "--confcutdir", folder]
    for plugin in ("cacheprovider", "faulthandler"):
        options += ["-p", "no:" + plugin]
    # A conftest.py is loaded before the collection, and may import the solution.
    sys.path.append(folder)
    status = pytest.main(
        options + [os.path.join(folder, file) for file in files], [recorder, ModuleOrder()]
    )

    if recorder.failures:
        finish(False, "failed\n" + without_internals(recorder.failures[0], folder))
    if status == pytest.ExitCode.USAGE_ERROR:
        os._exit(1)
    if not test_id:
        names = [name.split("::", 1)[1] if len(files) == 1 else name for name in recorder.ids]
        finish(False, "listed\n" + "\n".join(map("\t".join, zip(recorder.ids, names))))
    if "skipped" in recorder.outcomes:
        finish(False, "skipped")
    finish(recorder.outcomes.count("passed") >= 3, "failed\nthe test did not run to its end")


if __name__ == "__main__":
    main()
