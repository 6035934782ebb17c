"""Usage: compare.py PROGRAM [TABLES]

Asks walecki and DuckDB the same queries about seeded random tables, and fails if an answer differs.
"""

import math
import random
import sys
import tempfile
from collections.abc import Callable

import duckdb
from harness import Project

OF_ONE = "sum avg min max count stddev stddev_pop variance var_pop median"
QUERIES = [
    *(
        f"select g, {', '.join(f'{name}({column})' for name in OF_ONE.split())} from t group by g order by g"
        for column in "xn"
    ),
    "select g, corr(x, n), corr(x, y), geomean(abs(x) + 1), count(distinct n) from t group by g order by g",
    *(
        f"select g, quantile(x, {share}), quantile_cont(x, {share}), quantile(n, {share}) from t group by g order by g"
        for share in (0, 0.1, 0.25, 0.5, 0.7, 0.95, 1)
    ),
    "select id, ln(abs(x) + 1), log10(abs(y) + 1), exp(n / 100), pow(abs(x), 0.3), pow(n, 2),"
    " sqrt(abs(y)), n / 7, -x * n / 3, n % 7, floor(x), ceil(y), sign(n) from t order by id",
    "select id, sum(n) over w, avg(x) over w, stddev(n) over w, median(x) over w,"
    " rank() over (order by n) from t"
    " window w as (partition by g order by id rows between 3 preceding and 1 following) order by id",
    "select a.g, count(*), count(b.id), avg(a.n - b.id) from t a left join t b on a.n = b.n and a.g = b.g"
    " group by a.g order by a.g",
    "select g, n % 2 as odd, count(*) filter (where x > y), avg(case when n between -5 and 5 then x end)"
    " from t where n not in (0, 1) or x < 0 group by g, odd having count(*) > 1 order by g, odd",
    "select id, x from t where n >= (select median(n) from t) order by x, id limit 5",
]


def table(chance: random.Random) -> list[list[object]]:
    """Rows with gaps, ties and lone groups, whose reals are of one of several kinds."""
    reals: list[Callable[[], float]] = [
        lambda: round(chance.gauss(0, 50), 2),
        lambda: chance.gauss(0, 1),
        lambda: round(1e6 + chance.random(), 3),
        lambda: chance.lognormvariate(0, 8),
        lambda: chance.choice([0.1, 0.2, 0.5]),
    ]
    real, gaps = chance.choice(reals), chance.choice([0, 0.1, 0.5])

    def maybe(value: object) -> object:
        return "" if chance.random() < gaps else value

    return [
        [row, maybe(chance.choice("abcde")), maybe(real()), maybe(real()), maybe(chance.randint(-20, 20))]
        for row in range(chance.choice([1, 2, 5, 30, 400]))
    ]


def agree(ours: str, theirs: object) -> bool:
    # DuckDB's correlation with a constant is NaN, and ours is missing.
    if theirs is None or (isinstance(theirs, float) and math.isnan(theirs)):
        return ours == ""
    if isinstance(theirs, int | float):
        return ours != "" and math.isclose(float(ours), theirs, rel_tol=1e-6, abs_tol=1e-9)
    return ours == theirs


def main() -> int:
    tables = int(sys.argv[2]) if len(sys.argv) > 2 else 40
    cells = wrong = 0
    with tempfile.TemporaryDirectory() as folder:
        project = Project(sys.argv[1], folder)
        for seed in range(tables):
            project.write([["id", "g", "x", "y", "n"], *table(random.Random(seed))])
            peer = duckdb.connect()
            types = "{id: bigint, g: text, x: double, y: double, n: bigint}"
            peer.execute(f"create table t as from read_csv(?, header = true, columns = {types})", [str(project.table)])
            for query in QUERIES:
                ours, theirs = project.ask(query), peer.execute(query).fetchall()
                unlike = [(a, b) for a, b in zip(ours, theirs) if not all(map(agree, a, b))]
                cells += sum(map(len, theirs))
                if len(ours) != len(theirs) or unlike:
                    wrong += 1
                    print(f"seed {seed}: {query}\n{unlike[:1]}")
    print(f"{tables * len(QUERIES)} answers with {cells} cells; {wrong} differ")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
