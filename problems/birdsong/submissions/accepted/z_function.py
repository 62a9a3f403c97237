"""Writes the call before the song, and finds how far each suffix agrees with the beginning."""


def z_function(text: str) -> list[int]:
    size = len(text)
    agreed = [0] * size
    # text[left:right] is the copy of a prefix that reaches furthest to the right.
    left = right = 0
    for start in range(1, size):
        length = min(agreed[start - left], right - start) if start < right else 0
        while start + length < size and text[length] == text[start + length]:
            length += 1
        agreed[start] = length
        if start + length > right:
            left, right = start, start + length
    return agreed


song = input()
call = input()
print(z_function(f"{call}#{song}").count(len(call)))
