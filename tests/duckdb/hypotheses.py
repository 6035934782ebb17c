"""Usage: hypotheses.py PROGRAM [SAMPLES]

Holds the statistics of a query to SciPy, on seeded samples with ties, zeros, tiny sizes and far tails.
"""

import math
import random
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator

from harness import Project
from scipy import stats  # type: ignore[import-untyped]

ALTERNATIVES = ("two-sided", "less", "greater")
Expected = Iterator[tuple[str, float]]


def sample(chance: random.Random, size: int, shift: float) -> list[float]:
    """Quarters are exact as floats, so that SciPy sees the same ties."""
    draws: list[Callable[[], float]] = [
        lambda: chance.gauss(shift, 1),
        lambda: chance.gauss(shift, 1),
        lambda: round(chance.gauss(shift, 1) * 4) / 4,
        lambda: chance.randint(-2, 2) + round(shift),
    ]
    draw = chance.choice(draws)
    return [draw() for _ in range(size)]


def of_one(x: list[float], y: list[float]) -> Expected:
    varies = len(set(x)) > 1
    yield "sem(x)", stats.sem(x)
    for level in (0.95, 0.5, 0.9999):
        low, high = stats.ttest_1samp(x, 0).confidence_interval(level)
        argument = "" if level == 0.95 else f", {level}"
        yield from [(f"ci_low(x{argument})", low), (f"ci_high(x{argument})", high)]
    for side in ALTERNATIVES:
        test = stats.ttest_1samp(x, 0, alternative=side)
        yield f"ttest_t(x, '{side}')", test.statistic if varies else math.nan
        yield f"ttest_p(x, '{side}')", test.pvalue if varies else math.nan
        test = stats.wilcoxon(x, alternative=side) if any(x) else (math.nan, math.nan)
        yield from [(f"wilcoxon_w(x, '{side}')", test[0]), (f"wilcoxon_p(x, '{side}')", test[1])]
    yield "spearman(x, y)", stats.spearmanr(x, y).statistic
    if varies and len(set(y)) > 1:
        line = stats.linregress(x, y)
        yield "regr_slope(y, x)", line.slope
        yield "regr_intercept(y, x)", line.intercept
        yield "regr_r2(y, x)", line.rvalue**2


def of_two(a: list[float], b: list[float]) -> Expected:
    varies = min(len(a), len(b)) > 1 and max(len(set(a)), len(set(b))) > 1
    for side in ALTERNATIVES:
        test = stats.ttest_ind(a, b, equal_var=False, alternative=side)
        for name, value in (("t", test.statistic), ("df", test.df), ("p", test.pvalue)):
            yield f"welch_{name}(x, g = 'a', '{side}')", value if varies else math.nan
        test = stats.mannwhitneyu(a, b, alternative=side)
        yield f"mannwhitney_u(x, g = 'a', '{side}')", test.statistic
        if len(set(a + b)) > 1:
            yield f"mannwhitney_p(x, g = 'a', '{side}')", test.pvalue


def of_tails(chance: random.Random) -> Expected:
    x, z = chance.lognormvariate(1, 2), chance.uniform(-10, 37)
    a, b = (chance.choice([1, 2, 3.7, 30, 999, 1e5]) for _ in range(2))
    near = max(0.1, a + chance.gauss(0, 8) * math.sqrt(2 * a))
    yield f"norm_sf({z})", stats.norm.sf(z)
    yield from ((f"t_sf({t}, {a})", stats.t.sf(t, a)) for t in (x, -x, z))
    yield from ((f"chi2_sf({value}, {a})", stats.chi2.sf(value, a)) for value in (x, near))
    yield f"f_sf({x}, {a}, {b})", stats.f.sf(x, a, b)


def agree(name: str, ours: str, theirs: float) -> bool:
    if math.isnan(theirs):
        return ours == ""
    # A p-value must keep its digits however small it is.
    is_tail = "_p(" in name or "_sf(" in name
    return ours != "" and math.isclose(float(ours), theirs, rel_tol=1e-8, abs_tol=1e-290 if is_tail else 1e-11)


def cases(project: Project, chance: random.Random) -> Iterator[tuple[str, str, float]]:
    """Each statistic, with our value and SciPy's."""

    def ask(expected: Expected, source: str = 'from "t?rows=all"') -> Iterator[tuple[str, str, float]]:
        names, values = zip(*expected)
        return zip(names, project.ask(f"select {', '.join(names)} {source}")[0], values)

    m, n = (chance.choice([1, 2, 3, 5, 8, 9, 13, 14, 30, 50, 51, 300]) for _ in range(2))
    shift = chance.choice([0, 0.5, 3, 30])
    x, y, other = sample(chance, m, shift), sample(chance, m, 0), sample(chance, n, 0)
    project.write([("x", "y"), *zip(x, y)])
    yield from ask(of_one(x, y))
    ranks = project.ask('select x, midrank() over (order by x) from "t?rows=all" order by rowid')
    yield from (("midrank", ours, theirs) for (_, ours), theirs in zip(ranks, stats.rankdata(x), strict=True))

    project.write([("g", "x"), *(("a", value) for value in x), ("a", ""), *(("b", value) for value in other)])
    yield from ask(of_two(x, other))

    treatments = [sample(chance, n, shift * index / 4) for index in range(chance.choice([3, 4, 9]))]
    rows = [(f"t{index}", block, value) for index, column in enumerate(treatments) for block, value in enumerate(column)]
    project.write([("treatment", "block", "x"), *chance.sample(rows, len(rows))])
    chi2, p = stats.friedmanchisquare(*treatments)
    yield from ask(iter([("friedman_chi2(x, treatment, block)", chi2), ("friedman_p(x, treatment, block)", p)]))
    yield from ask(of_tails(chance), "")


def main() -> int:
    warnings.simplefilter("ignore")
    count = wrong = 0
    least = 1.0
    with tempfile.TemporaryDirectory() as folder:
        project = Project(sys.argv[1], folder)
        for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 200):
            for name, ours, theirs in cases(project, random.Random(seed)):
                count += 1
                if "_p(" in name and 1e-280 < theirs < least:
                    least = theirs
                if not agree(name, ours, theirs):
                    wrong += 1
                    print(f"seed {seed}: {name} is {ours!r}, and in SciPy {theirs}")
    print(f"{count} values, with p-values down to {least:.0e}; {wrong} differ")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
