"""Mistake: follows the wall on its left, and so never finds stairs that stand apart from it."""


def escape(moves: int) -> bool:
    heading = 0
    for _ in range(moves):
        print("NESW"[heading], flush=True)
        reply = input().strip()
        if reply == "exit":
            return True
        heading = (heading + (1 if reply == "wall" else -1)) % 4
    return False


rows, columns = map(int, input().split())
if not escape(2 * (rows + 1) * (columns + 1)):
    print("trapped")
