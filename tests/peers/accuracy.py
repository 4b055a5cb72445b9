"""Correct digits on NIST's data sets and on the tails of t and F. Needs statsmodels, scipy and Rscript.

NIST rounds to 15 digits, so an exact answer can score as little as 14.3. The tails' points are hard on purpose.

From the repository's root: python -m tests.peers.accuracy
"""

import json
import math
import warnings
from fractions import Fraction
from statistics import median

import pandas as pd
import statsmodels.api as sm
from scipy import linalg, stats

import pureregress as pr
from pureregress import distributions

from .tools import HERE, ask_r, for_r, patsy_matrices, print_table

PUBLISHED = HERE.parent / "published"
QUANTITIES = {"estimate": "coefficients", "standard_error": "standard errors"}


def digits(value, certified):
    """NIST's log relative error (absolute, if the truth is 0), from 0 to 15. A term that R drops scores 0."""
    if value == "NA" or not math.isfinite(float(value)):
        return 0
    truth = Fraction(certified)
    error = abs(Fraction(float(value)) - truth) / (abs(truth) or 1)
    return max(0, -math.log10(max(error, 1e-15)))


def worst(values, certified):
    if values is None:
        return "–"
    assert len(values) == len(certified)
    return f"{min(map(digits, values, certified)):.1f}"


def python_fits(path, model):
    """Each tool with its defaults. scipy has standard errors only for a straight line."""
    ours = pr.ols(model, pr.read(path)).coefficients.values()
    y, x = patsy_matrices(model, pd.read_csv(path, dtype=float))
    theirs = sm.OLS(y, x).fit()
    scipy = {"estimate": linalg.lstsq(x, y["y"])[0]}
    if model == "y ~ x":
        line = stats.linregress(x["x"], y["y"])
        scipy = {"estimate": [line.intercept, line.slope], "standard_error": [line.intercept_stderr, line.stderr]}
    return [
        {name: [getattr(coefficient, name) for coefficient in ours] for name in QUANTITIES},
        {"estimate": theirs.params, "standard_error": theirs.bse},
        scipy,
    ]


def nist():
    sets = json.loads((PUBLISHED / "nist" / "certified.json").read_text())
    jobs = [(PUBLISHED / "nist" / f"{name}.csv", entry["model"]) for name, entry in sets.items()]
    from_r = ask_r("nist.R", [(path, for_r(model)) for path, model in jobs])
    fits = {name: [*python_fits(*job), r] for name, job, r in zip(sets, jobs, from_r)}
    for quantity, title in QUANTITIES.items():
        rows = ([name, *(worst(fit.get(quantity), sets[name][quantity]) for fit in fits[name])] for name in sets)
        print_table(f"NIST: correct digits of the {title}", ["Set", "pureregress", "statsmodels", "scipy", "R"], rows)


def tail_row(name, points):
    arguments, truths = zip(*points)
    distribution, method = name.split("_")
    functions = getattr(distributions, name), getattr(getattr(stats, distribution), method)
    columns = [[function(*given) for given in arguments] for function in functions]
    in_hex = [[name, *(float(number).hex() for number in given)] for given in arguments]  # R reads these exactly
    columns.append([answer["value"][0] for answer in ask_r("tails.R", in_hex)])
    cells = (f"{worst(column, truths)} ({median(map(digits, column, truths)):.1f})" for column in columns)
    return [name, str(len(points)), *cells]


def tails():
    points = {}
    for name, *point in json.loads((PUBLISHED / "tails.json").read_text()):
        points.setdefault(name, []).append(point)
    header = ["Function", "Points", "pureregress", "scipy (statsmodels uses it)", "R"]
    print_table(
        "Tails: correct digits at the worst point (and the median)", header, map(tail_row, points, points.values())
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # the sets are ill-conditioned on purpose
    nist()
    tails()
