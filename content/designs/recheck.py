"""Check certificates of designs, and refutations. Usage: python3 recheck.py FILE...

Needs Python 3.9 or later and nothing else. The exit status is 0 only if every file is true.
"""

import json
import re
import sys
from array import array
from collections.abc import Iterator
from itertools import combinations, permutations, product
from pathlib import Path
from typing import Any

Graph = tuple[int, list[tuple[int, int]]]  # The number of vertices, and the edges, low end first.
Certificate = dict[str, Any]
Clause = list[int]

MOST_VERTICES, MOST_EDGES, MOST_LAMBDA = 12_500, 2_000_000, 65_535
BLOCKS = {"shape", "host", "vertices", "lambda", "blocks", "classes"}
KEYS = {
    "decomposition": BLOCKS,
    "covering": BLOCKS,
    "packing": BLOCKS,
    "latin": {"squares"},
    "colouring": {"host", "vertices", "colours"},
    "refutation": {"shape", "host", "vertices", "cnf", "proof"},
}


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def whole(value: Any, least: int, most: int, what: str) -> int:
    fits = type(value) is int and least <= value <= most
    require(fits, f"{what} is {value!r:.40}, not a whole number from {least} to {most}")
    return int(value)


def multipartite(sizes: list[int]) -> Graph:
    order = whole(sum(sizes), 1, MOST_VERTICES, "a graph's order")
    require(all(sizes), "a part is empty")
    require(sum(size * (order - size) for size in sizes) <= 2 * MOST_EDGES, "too many edges")
    part = [number for number, size in enumerate(sizes) for _ in range(size)]
    return order, [(a, b) for a, b in combinations(range(order), 2) if part[a] != part[b]]


def times(graphs: list[Graph]) -> Graph:
    """The Cartesian product: one coordinate moves and the other stays. The last is the fastest."""
    order, edges = 1, list[tuple[int, int]]()
    for n, steps in graphs:
        require(order * n <= MOST_VERTICES, "too many vertices")
        require(len(edges) * n + order * len(steps) <= MOST_EDGES, "too many edges")
        edges = [(a * n + i, b * n + i) for a, b in edges for i in range(n)]
        edges += [(a * n + i, a * n + j) for a in range(order) for i, j in steps]
        order *= n
    return order, edges


def factor(name: str) -> Graph:
    if name == "PETERSEN":
        rings = [(i, (i + 1) % 5) for i in range(5)] + [(5 + i, 5 + (i + 2) % 5) for i in range(5)]
        return 10, [(min(edge), max(edge)) for edge in rings] + [(i, i + 5) for i in range(5)]
    if re.fullmatch("K[0-9]+( *, *[0-9]+)+", name):
        return multipartite([int(size) for size in name[1:].split(",")])
    require(re.fullmatch("([PCKQ]|STAR)[0-9]+", name), f"{name:.40} is not a shape")
    word = name.rstrip("0123456789")
    n = whole(int(name[len(word) :]), {"C": 3, "Q": 0}.get(word, 1), MOST_VERTICES, name)
    if word in "PC":
        return n, [(i, i + 1) for i in range(n - 1)] + ([(0, n - 1)] if word == "C" else [])
    if word == "Q":
        return times([factor("P2")] * n)
    return multipartite([1] * n if word == "K" else [1, n])


def graph6(code: str) -> Graph:
    require(re.fullmatch("[?-}][?-~]*|~[?-}][?-~]{2,}", code), "the graph6 string is broken")
    bits = "".join(f"{ord(letter) - 63:06b}" for letter in code)
    size, bits = (bits[6:24], bits[24:]) if code[0] == "~" else (bits[:6], bits[6:])
    order = int(size, 2)
    used = order * (order - 1) // 2
    require(bits[used:] == "0" * (-used % 6) and len(bits) >= used, "the graph6 string is broken")
    pairs = ((a, b) for b in range(order) for a in range(b))
    return order, [pair for at, pair in enumerate(pairs) if bits[at] == "1"]


def read_graph(written: Any) -> Graph:
    if isinstance(written, dict):
        require(set(written) == {"vertices", "edges"}, "a graph has just `vertices` and `edges`")
        order, edges = whole(written["vertices"], 2, MOST_VERTICES, "a graph's order"), []
        for edge in written["edges"]:
            a, b = sorted(whole(end, 0, order - 1, "the end of an edge") for end in edge)
            require(a != b, f"the edge {edge} is a loop")
            edges.append((a, b))
        require(len(set(edges)) == len(edges), "an edge is listed twice")
    elif written.strip().startswith("g6:"):
        order, edges = graph6(written.strip()[3:])
    else:
        names = re.split("[X\u00d7\u25a1]", written.upper())
        order, edges = times([factor(name.strip()) for name in names])
    require(edges, "a graph has no edges")
    return order, edges


def check_blocks(certificate: Certificate) -> str:
    kind, blocks = certificate["kind"], certificate["blocks"]
    cells, edges = read_graph(certificate["shape"])
    host = read_graph(certificate["host"]) if "host" in certificate else None
    order = certificate.get("vertices", host[0]) if host else certificate["vertices"]
    order = whole(order, cells, MOST_VERTICES, "`vertices`")
    require(not host or host[0] == order, "`vertices` is not the host's order")
    wanted = whole(certificate.get("lambda", 1), 1, MOST_LAMBDA, "`lambda`")
    allowed = set(host[1]) if host else None
    require(blocks, "there are no blocks")

    met = array("H", [0]) * (order * order)
    for count, block in enumerate(blocks, start=1):
        in_range = all(type(v) is int and 0 <= v < order for v in block)
        require(in_range, f"block {count} has a vertex out of range")
        require(len(block) == cells, f"block {count} does not have {cells} vertices")
        require(len(set(block)) == cells, f"block {count} repeats a vertex")
        for one, other in edges:
            a, b = sorted((block[one], block[other]))
            if allowed and (a, b) not in allowed:
                raise ValueError(f"the pair {{{a}, {b}}} of block {count} is not in the host")
            if met[a * order + b] < wanted:
                met[a * order + b] += 1
            elif kind != "covering":
                raise ValueError(f"the pair {{{a}, {b}}} is repeated in block {count}")
    for a, b in host[1] if host else combinations(range(order), 2):
        if met[a * order + b] < wanted and kind != "packing":
            raise ValueError(f"the pair {{{a}, {b}}} is missing")

    whom = f"{order} vertices" if host else f"K{order}"
    shown = f"a {kind} of {whom} by {len(blocks)} blocks, with lambda {wanted}"
    if "classes" not in certificate:
        return shown
    classes = certificate["classes"]
    entries = [whole(at, 0, len(blocks) - 1, "a class's entry") for day in classes for at in day]
    require(sorted(entries) == list(range(len(blocks))), "a block is not in just one class")
    for count, day in enumerate(classes, start=1):
        held = sorted(vertex for at in day for vertex in blocks[at])
        require(held == list(range(order)), f"class {count} does not hold every vertex once")
    return f"{shown}, in {len(classes)} classes"


def check_latin(certificate: Certificate) -> str:
    squares = certificate["squares"]
    require(squares and squares[0], "there are no squares")
    n = len(squares[0])
    for count, square in enumerate(squares, start=1):
        is_square = len(square) == n and all(len(row) == n for row in square)
        require(is_square, f"square {count} does not have {n} rows of {n}")
        for line in [*square, *([row[at] for row in square] for at in range(n))]:
            symbols = {whole(symbol, 0, n - 1, f"a symbol of square {count}") for symbol in line}
            require(len(symbols) == n, f"square {count} has the line {line}")
    for (i, first), (j, second) in combinations(enumerate(squares, start=1), 2):
        pairs = {(first[r][c], second[r][c]) for r, c in product(range(n), repeat=2)}
        for pair in product(range(n), repeat=2):
            require(pair in pairs, f"squares {i} and {j} never have the symbols {pair}")
    return f"{len(squares)} Latin squares of order {n}, orthogonal in pairs"


def check_colouring(certificate: Certificate) -> str:
    order, edges = read_graph(certificate["host"])
    whole(certificate.get("vertices", order), order, order, "`vertices`")
    colours = [whole(colour, 0, 2**63 - 1, "a colour") for colour in certificate["colours"]]
    require(len(colours) == order, f"there is not one colour for each of {order} vertices")
    for a, b in edges:
        require(colours[a] != colours[b], f"the edge {{{a}, {b}}} has one colour at both ends")
    return f"a proper colouring of {order} vertices with {len(set(colours))} colours"


def encode(certificate: Certificate) -> list[Clause]:
    """Clauses that any decomposition satisfies, once its vertices and copies are renumbered."""
    cells, edges = read_graph(certificate["shape"])
    host = read_graph(certificate["host"]) if "host" in certificate else None
    order = certificate.get("vertices", host[0]) if host else certificate["vertices"]
    order = whole(order, cells, 40, "`vertices`")
    require(not host or host[0] == order, "`vertices` is not the host's order")
    pairs = list(combinations(range(order), 2))
    wanted = sorted(host[1]) if host else pairs
    require(len(wanted) % len(edges) == 0, "the shape's edges do not divide the host's")
    copies = whole(len(wanted) // len(edges), 1, 100, "the number of copies")

    def holds(copy: int, cell: int, vertex: int) -> int:
        return 1 + (copy * cells + cell) * order + vertex

    def joins(copy: int, u: int, v: int) -> int:
        return holds(copies, 0, 0) + (max(u, v) * (max(u, v) - 1) // 2 + min(u, v)) * copies + copy

    def one_of(variables: list[int], required: bool = True) -> list[Clause]:
        return [variables] * required + [[-a, -b] for a, b in combinations(variables, 2)]

    clauses = []
    for copy, cell in product(range(copies), range(cells)):
        clauses += one_of([holds(copy, cell, v) for v in range(order)])
    for copy, v in product(range(copies), range(order)):
        clauses += one_of([holds(copy, cell, v) for cell in range(cells)], cells == order)
    for u, v in pairs:
        joined = [joins(copy, u, v) for copy in range(copies)]
        clauses += one_of(joined) if (u, v) in wanted else [[-variable] for variable in joined]
    for copy, cell in product(range(copies), range(cells)):
        near = sorted(a + b - cell for a, b in edges if cell in (a, b))
        for u, v in permutations(range(order), 2):
            here, join = holds(copy, cell, u), joins(copy, u, v)
            clauses.append([-here, -join, *(holds(copy, other, v) for other in near)])
            clauses += [[-here, -holds(copy, other, v), join] for other in near if other > cell]
    if wanted != pairs:
        return [*clauses, [joins(0, *wanted[0])]]
    clauses += [[holds(0, cell, cell)] for cell in range(cells)]
    return clauses + [[joins(1, *pair)] for pair in pairs if pair not in edges][:1]


def words(path: Path) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for line in lines:
            yield from re.split(r"(?:^|\s)c(?!nf\b)", line)[0].split()


def binary_words(path: Path) -> Iterator[str]:
    """A binary proof, as the words of a text one."""
    with path.open("rb") as file:
        while kind := file.read(1):
            require(kind in b"ad", "a binary step starts with neither `a` nor `d`")
            yield from ["0", "d"] * (kind == b"d")
            zeros, code, shift = 1 if kind == b"d" else 2, 0, 0
            while zeros and (byte := file.read(1)):
                code, shift = code | (byte[0] & 127) << shift, shift + 7
                if byte[0] < 128:
                    yield str(-(code >> 1) if code & 1 else code >> 1)
                    zeros, code, shift = zeros - (code < 2), 0, 0


def up_to_zero(source: Iterator[str], first: str = "") -> list[int]:
    numbers = [int(first or next(source))]
    while numbers[-1]:
        numbers.append(int(next(source)))
    return numbers[:-1]


def read_dimacs(path: Path) -> list[Clause]:
    source = words(path)
    require([next(source), next(source)] == ["p", "cnf"], "the formula has no header")
    variables, count = int(next(source)), int(next(source))
    clauses = [up_to_zero(source) for _ in range(count)]
    require(next(source, "%") == "%", "the formula has more clauses than its header says")
    require(all(abs(x) <= variables for clause in clauses for x in clause), "too many variables")
    return clauses


def conflicts(clauses: dict[int, Clause], false: set[int], hints: list[int]) -> bool:
    """Whether `false` leads to a conflict by these hints. It gains what they force."""
    if any(-literal in false for literal in false):
        return True
    for hint in hints:
        require(hint in clauses, f"the hint {hint} is no clause")
        left = set(clauses[hint]) - false
        if not left:
            return True
        require(len(left) == 1, f"the hint {hint} is not unit")
        false.add(-left.pop())
    return False


def justify(clauses: dict[int, Clause], clause: Clause, hints: list[int]) -> None:
    runs, partner = {0: list[int]()}, 0  # The first hints, and those for each clause of a RAT step.
    for hint in hints:
        if hint < 0:
            partner, runs[-hint] = -hint, []
        else:
            runs[partner].append(hint)
    false = set(clause)
    if conflicts(clauses, false, runs[0]):
        return
    require(clause, "the hints end with no conflict")
    for number, other in clauses.items():
        if -clause[0] in other:
            resolvent = false | (set(other) - {-clause[0]})
            require(conflicts(clauses, resolvent, runs.get(number, [])), "there is no conflict")


def check_refutation(certificate: Certificate, folder: Path) -> str:
    if "cnf" in certificate:
        require(not {"shape", "host", "vertices"} & set(certificate), "`cnf` takes no graph")
        formula, shown = read_dimacs(folder / certificate["cnf"]), "the formula is unsatisfiable"
    else:
        formula, shown = encode(certificate), "there is no such decomposition"
    clauses, path = dict(enumerate(formula, start=1)), folder / certificate["proof"]
    with path.open("rb") as file:
        source = binary_words(path) if file.read(1) in (b"a", b"d") else words(path)
    steps, is_refuted = 0, [] in formula
    while not is_refuted:
        number, first = int(next(source)), next(source)
        if first == "d":
            for deleted in up_to_zero(source):
                clauses.pop(deleted, None)
            continue
        clause, hints, steps = up_to_zero(source, first), up_to_zero(source), steps + 1
        try:
            require(number > 0 and number not in clauses, "its number is in use")
            justify(clauses, clause, hints)
        except ValueError as error:
            raise ValueError(f"step {steps}, which adds clause {number}, fails: {error}") from None
        clauses[number], is_refuted = clause, not clause
    return f"{shown}, by a proof of {steps} steps"


def without_repeats(pairs: list[tuple[str, Any]]) -> Certificate:
    require(len(dict(pairs)) == len(pairs), "a key is given twice")
    return dict(pairs)


def check(path: Path) -> str:
    """Say what the certificate proves, or raise an error that says why it does not."""
    read = json.loads(path.read_text(encoding="utf-8-sig"), object_pairs_hook=without_repeats)
    certificate = {key: value for key, value in read.items() if value is not None}
    version, kind = whole(certificate["format"], 1, 3, "the format"), certificate["kind"]
    require(kind in KEYS, f"the kind {kind} is not known")
    require(kind != "refutation" or version == 3, "this kind needs format 3")
    if version == 1:
        is_old = kind in ("decomposition", "covering")
        grid = "([PC][0-9]+[X\u00d7\u25a1]?)+"
        is_old = is_old and bool(re.fullmatch(grid, "".join(str(read["shape"]).upper().split())))
        require(is_old, "this kind or shape needs format 2")
        return check_blocks({key: read[key] for key in ("kind", "shape", "vertices", "blocks")})
    for key in sorted(set().union(*KEYS.values()) - KEYS[kind]):
        is_further = version == 2 and key in ("cnf", "proof")
        require(key not in certificate or is_further, f"the key {key} has no meaning in this kind")
    if kind == "refutation":
        try:
            return check_refutation(certificate, path.parent)
        except StopIteration:
            raise ValueError("the formula or the proof is cut short") from None
    checker = {"latin": check_latin, "colouring": check_colouring}.get(kind, check_blocks)
    return checker(certificate)


def main(files: list[str]) -> int:
    if not files:
        print(__doc__, file=sys.stderr)
        return 2
    status = 0
    for file in files:
        try:
            print(f"{file}: true: {check(Path(file))}")
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            cause = f"no key {error}" if isinstance(error, KeyError) else error
            print(f"{file}: rejected: {cause}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
