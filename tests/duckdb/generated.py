"""Usage: generated.py PROGRAM [QUERIES]

Generates queries on columns of mixed types. Where DuckDB answers, walecki must agree or refuse.

A query is *valid* if it compares like with like, or is one of a few everyday mixtures. DuckDB answers many others too, by casting, and there a
refusal is as good as agreement. Too many refusals of valid queries fail the run.
"""

import contextlib
import datetime
import math
import random
import sys
import tempfile
from collections import Counter

import duckdb
from harness import Project, Refused

MOST_REFUSED = 0.02
# Each column's type in DuckDB, and its cells. DuckDB gets each cell's meaning, and walecki its spelling.
COLUMNS: dict[str, tuple[str, dict[str, object]]] = {
    "n": ("bigint", {str(n): n for n in (-3, 0, 1, 2, 7, 2023, 2024)}),
    "bit": ("bigint", {"0": 0, "1": 1}),
    "x": ("double", {text: float(text) for text in ("0.5", "1.0", "2.25", "-1.5", "7", "1e3")}),
    "flag": ("boolean", {"True": True, "False": False}),
    "ok": ("boolean", {"true": True, "FALSE": False, "TRUE": True}),
    "g": ("text", {text: text for text in ("ours", "base", "other", "zed")}),
    "h": ("text", {text: text for text in ("ours", "base", "new")}),
    "code": ("text", {text: text for text in ("001", "002", "007", "024")}),
    "d": ("date", {"2024-01-05": "2024-01-05", "5 Feb 2024": "2024-02-05", "2023/12/31": "2023-12-31"}),
    "e": ("date", {text: text for text in ("2024-01-05", "2024-03-01", "2023-12-31")}),
    "ts": ("timestamp", {text: text for text in ("2024-01-05 00:00:00", "2024-02-06 10:30:00", "2023-06-01T08:00:00")}),
}
# What a value of each kind may be. `{kind}` is another value, and `{test}` a condition.
LEAVES = {
    "number": ["n", "bit", "x", "n", "x", "1", "2", "0.5", "2024", "length(g)"],
    "boolean": ["flag", "ok", "flag", "ok", "true", "false"],
    "text": ["g", "h", "g", "h", "code", "'ours'", "'new'", "'007'", "substr(code, 3)"],
    "date": ["d", "e", "d", "e", "ts"],
}
BRANCHES = {
    "number": ["({number} + {number})", "({number} * {number})", "({number} - {number})", "abs({number})", "({number} / 4)"],
    "boolean": ["({test})"],
    "text": ["({text} || {text})", "substr({text}, 1, 3)", "YEAR({date})"],
    "date": [],
}
FOR_ANY = ["coalesce({a}, {b})", "(case when {test} then {a} else {b} end)", "nullif({a}, {b})", "(select max({a}) from t)"]
TESTS = [
    *(f"{{a}} {operator} {{b}}" for operator in ("=", "=", "<>", "<", "<=", ">", ">=", "is distinct from")),
    "{a} between {b} and {c}",
    "{a} in ({b}, {c})",
    "{a} not in ({b}, {c})",
    "{a} in (select {b} from t)",
    "{a} not in (select v from (select {b} as v from t) where v is not null)",
    "case {a} when {b} then true else false end",
    "{a} is null",
    "not ({test})",
    "({test}) and ({test})",
    "({test}) or ({test})",
    "YEAR(d) = n",
    "YEAR(ts) not in (select n from t where n is not null)",
    "code = n",
    "flag = bit",
    "ok <> (x > 1)",
    "d >= '2024-01-06'",
    "ts < '2024-02-06 12:00'",
]
QUERIES = [
    "select id, {test} as v from t order by id",
    "select count(*) as c, sum({number}) as s, avg({number}) as m from t where {test}",
    "select id, {a} as v from t order by v desc nulls last, id limit 5",
    "select v, count(*) as c, min(w) as m from (select {a} as v, {number} as w from t) group by v order by v",
    "select count(distinct {a}) as c, max({b}) as m from t",
    "select count(*) as c, count(q.v) as d from (select {a} as v from t) p left join (select {b} as v from t) q on p.v = q.v",
    "select count(*) as c from (select {a} as v from t) p join (select {b} as v from t) q using (v)",
    "select count(*) as c from (select {a} as v from t union select {b} from t)",
    "select count(*) as c from (select {a} as v from t except select {b} from t)",
    "select id, dense_rank() over (partition by {boolean} order by {a}) as r from t order by id",
    "select id, sum(x) over (order by n range between 2 preceding and 1 following) as s from t where {test} order by id",
    "select id, count(*) over (order by d range between DAYS(31) preceding and current row) as s from t where {test} order by id",
]


class Generator:
    def __init__(self, chance: random.Random, mixes: bool) -> None:
        self.chance, self.mixes, self.is_valid = chance, mixes, True

    def fill(self, template: str, depth: int, kind: str | None = None) -> str:
        """`{a}`, `{b}` and `{c}` are of one kind, unless kinds are mixed. Only a test mixes them."""
        kind, is_test = kind or self.chance.choice(list(LEAVES)), template in TESTS or " on " in template
        text, *rest = template.split("{")
        for name, after in (part.split("}", 1) for part in rest):
            wanted = name if name in LEAVES else kind
            if name in "bc" and is_test and self.mixes and self.chance.random() < 0.7:
                wanted = self.chance.choice(list(LEAVES))
                self.is_valid &= wanted == kind
            text += (self.test(depth) if name == "test" else self.value(wanted, depth)) + after
        return text

    def test(self, depth: int) -> str:
        return self.fill(self.chance.choice([test for test in TESTS if depth > 0 or "{test}" not in test]), depth - 1)

    def value(self, kind: str, depth: int) -> str:
        if depth <= 0 or self.chance.random() < 0.6:
            return self.chance.choice(LEAVES[kind])
        template = self.chance.choice(BRANCHES[kind] + FOR_ANY)
        if template.startswith("(select"):
            return template.format(a=self.chance.choice(LEAVES[kind][:2]))
        if template.startswith("YEAR"):
            return f"YEAR({self.chance.choice(LEAVES['date'])})"
        return self.fill(template, depth - 1, kind)


def spelt(query: str, is_ours: bool) -> str:
    """The two differ in how they write a year and a number of days."""
    for column in LEAVES["date"]:
        query = query.replace(f"YEAR({column})", f"strftime('%Y', {column})" if is_ours else f"strftime({column}, '%Y')")
    return query.replace("DAYS(31)", "31" if is_ours else "interval 31 days")


def agree(ours: str, theirs: object) -> bool:
    if theirs is None:
        return ours == ""
    if isinstance(theirs, bool):
        return ours in (("1", "true") if theirs else ("0", "false"))
    if isinstance(theirs, datetime.date):
        return ours != "" and str(datetime.datetime.fromisoformat(ours)).startswith(str(theirs))
    if isinstance(theirs, str):
        return ours == theirs
    return ours != "" and math.isclose(float(ours), float(str(theirs)), rel_tol=1e-9, abs_tol=1e-9)


def load(project: Project, chance: random.Random) -> duckdb.DuckDBPyConnection:
    gaps = chance.choice([0, 0.2])
    rows = [
        ["" if row > 2 and chance.random() < gaps else chance.choice(list(cells)) for _, cells in COLUMNS.values()]
        for row in range(chance.choice([8, 25]))
    ]
    project.write([["id", *COLUMNS], *([index, *row] for index, row in enumerate(rows))])
    peer = duckdb.connect()
    peer.execute(f"create table t (id bigint, {', '.join(f'{name} {kind}' for name, (kind, _) in COLUMNS.items())})")
    for index, row in enumerate(rows):
        meanings = [cells.get(cell) for cell, (_, cells) in zip(row, COLUMNS.values())]
        peer.execute(f"insert into t values ({', '.join('?' * (len(row) + 1))})", [index, *meanings])
    return peer


def main() -> int:
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        project = Project(sys.argv[1], folder)
        for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 3000):
            chance = random.Random(seed)
            if seed % 50 == 0:
                peer = load(project, chance)
            generator = Generator(chance, mixes=seed % 2 == 1)
            query = generator.fill(chance.choice(QUERIES), 2)
            kind = "valid" if generator.is_valid else "mixed"
            try:
                theirs = peer.execute(spelt(query, is_ours=False)).fetchall()
            except duckdb.Error:
                counts["refused by DuckDB"] += 1
                # There is nothing to agree with, but a crash still fails the run.
                with contextlib.suppress(Refused):
                    project.ask(spelt(query, is_ours=True))
                continue
            counts[kind] += 1
            try:
                ours = project.ask(spelt(query, is_ours=True))
            except Refused as refusal:
                counts[f"{kind} refused"] += 1
                if generator.is_valid:
                    print(f"seed {seed} is refused: {query}\n  {str(refusal).splitlines()[0]}")
                continue
            unlike = [(a, b) for a, b in zip(ours, theirs) if not all(map(agree, a, b))]
            if len(ours) != len(theirs) or unlike:
                counts["different"] += 1
                print(f"seed {seed} DIFFERS: {query}\n  {unlike[:1]}")
    for name in ("valid", "valid refused", "mixed", "mixed refused", "refused by DuckDB", "different"):
        print(f"{counts[name]:6} {name}")
    return int(counts["different"] > 0 or counts["valid refused"] > MOST_REFUSED * counts["valid"])


if __name__ == "__main__":
    sys.exit(main())
