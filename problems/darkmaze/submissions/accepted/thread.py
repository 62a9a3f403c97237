"""Unrolls a thread behind it, as Theseus did, and winds it up again at dead ends."""

STEPS = {1: "E", -1j: "S", -1: "W", 1j: "N"}


def feel(step: complex) -> str:
    print(STEPS[step], flush=True)
    return input().strip()


def escape() -> bool:
    thread: list[complex] = [0]
    known: set[complex] = {0}
    while True:
        here = thread[-1]
        step = next((step for step in STEPS if here + step not in known), None)
        if step is not None:
            known.add(here + step)
            reply = feel(step)
            if reply == "exit":
                return True
            if reply == "floor":
                thread.append(here + step)
        elif len(thread) > 1:
            thread.pop()
            feel(thread[-1] - here)
        else:
            return False


input()
if not escape():
    print("trapped")
