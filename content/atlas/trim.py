"""Shorten an LRAT proof. Usage: python3 trim.py TEXT_PROOF BINARY_PROOF

Keeps only the steps that the empty clause depends on, numbers them without gaps, and writes them in
binary. The proof must have no RAT steps, as CaDiCaL's have none by default. Check the result.
"""

import sys
from pathlib import Path

Step = tuple[list[int], list[int]]  # The literals, and the hints.


def read(path: Path) -> dict[int, Step]:
    """The steps up to the empty clause, by the numbers of their clauses."""
    steps = {}
    with path.open(encoding="ascii") as lines:
        for line in lines:
            if "d" not in line:
                number, *rest = map(int, line.split())
                end = rest.index(0)
                steps[number] = (rest[:end], rest[end + 1 : -1])
                if end == 0:
                    return steps
    sys.exit(f"{path} does not derive the empty clause")


def binary(numbers: list[int]) -> bytes:
    """Seven bits to a byte, the lowest first. The lowest bit of all is the sign."""
    written = bytearray()
    for number in numbers:
        code = 2 * abs(number) + (number < 0)
        while code > 127:
            written.append(code & 127 | 128)
            code >>= 7
        written.append(code)
    return bytes(written)


def trim(steps: dict[int, Step]) -> bytes:
    needed = {list(steps)[-1]}
    for number in reversed(steps):
        if number in needed:
            needed.update(steps[number][1])
    kept = [number for number in steps if number in needed]
    renumbered = {old: new for new, old in enumerate(kept, start=min(steps))}
    lines = []
    for number in kept:
        literals, hints = steps[number]
        hints = [renumbered.get(hint, hint) for hint in hints]
        lines.append(b"a" + binary([renumbered[number], *literals, 0, *hints, 0]))
    return b"".join(lines)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_bytes(trim(read(Path(sys.argv[1]))))
