"""Loaded before a Python program that is being diagnosed, to print where its time runs out."""

import os
import signal
import sys
from types import FrameType
from typing import Optional


def report_and_stop(_signal: int, frame: Optional[FrameType]) -> None:
    print("\ngavel: out of time", file=sys.stderr)
    while frame is not None:
        print(f"  {frame.f_code.co_filename}:{frame.f_lineno}", file=sys.stderr)
        frame = frame.f_back
    sys.stderr.flush()
    os._exit(1)


signal.signal(signal.SIGPROF, report_and_stop)
signal.setitimer(signal.ITIMER_PROF, int(os.environ["GAVEL_CPU_MS"]) / 1000)
