"""NIST's certified values, mpmath's tail areas, and the hard cases."""

import json
import re
from decimal import Decimal

import pytest

import pureregress as pr
from pureregress import distributions

from .support import PUBLISHED, close, csv_text

NIST = json.loads((PUBLISHED / "nist" / "certified.json").read_text())
TAILS = json.loads((PUBLISHED / "tails.json").read_text())
HARD = json.loads((PUBLISHED / "hard_cases.json").read_text())
HARD = {case["id"]: case for case in (HARD if isinstance(HARD, list) else HARD["cases"])}


@pytest.mark.parametrize("name", NIST)
def test_nist_within_one_unit_of_the_15th_digit(name):
    certified = NIST[name]
    fit = pr.ols(certified["model"], PUBLISHED / "nist" / f"{name}.csv")
    rows = fit.coefficients.values()
    ours = [*(c.estimate for c in rows), *(c.standard_error for c in rows), fit.s, fit.r_squared]
    theirs = [*certified["estimate"], *certified["standard_error"], certified["s"], certified["r_squared"]]
    assert len(ours) == len(theirs)
    for value, expected in zip(ours, map(Decimal, theirs)):
        assert abs(Decimal(value) - expected) <= (Decimal(1).scaleb(expected.adjusted() - 14) if expected else 0)


def test_tails_to_15_digits():
    for function, arguments, value in TAILS:
        assert getattr(distributions, function)(*arguments) == close(float(value), 1e-15), (function, arguments)


def look_up(result, name):
    found = re.fullmatch(r"(\w+)\[(.+)\]", name)
    if not found:
        return result[name]
    if "cases" in result:
        return result["cases"][int(found[2]) - 1][found[1]]
    return next(row for row in result["coefficients"] if row["term"] == found[2])[found[1]]


@pytest.mark.parametrize("name", HARD)
def test_hard_case(name, cli, file):
    case = HARD[name]
    command = [case["command"], file(csv_text(case["data"])), case["model"], *case["options"]]
    outcome = cli(*command, "--format", "json")
    if "refusal" in case:
        assert outcome.status == 2 and not outcome.out
        assert all(word in outcome.err for word in case["must_name"])
        return
    result = outcome.json
    for quantity, value in case.get("values", {}).items():
        assert look_up(result, quantity) == close(float(value), 1e-14), quantity
    for quantity in case.get("undefined", ()):
        assert look_up(result, quantity) is None and result["notes"], quantity
    if "steps" in case:
        assert ["+-"[step["action"] == "remove"] + step["term"] for step in result["steps"]] == case["steps"]
    assert cli(*command).status == 0


@pytest.mark.parametrize(
    "name, phrase",
    [
        ("scale-huge", "do not fit in a float"),
        ("constant-y", "y does not vary"),
        ("perfect-fit", "perfect fit"),
        ("n-equals-k-plus-1", "no degrees of freedom"),
        ("total-exact", "total = a + b in every case."),
        ("total-float-noise", "total = a + b in every case, up to rounding error"),
        ("total-rounded", "nearly collinear"),
        ("dummy-trap", "g1 + g2 + g3 = 1 in every case. Leave one of them out, to serve as the reference group"),
        ("leverage-one", "The leverage is 1 for case 6"),
        ("missing-listwise", "Dropped 1 of 7 cases for a missing value in y: case 2."),
        ("no-intercept-r2", "uncentered"),
        ("stepwise-tie", "metres and cm tied exactly"),
    ],
)
def test_hard_case_is_explained(name, phrase, cli, file):
    case = HARD[name]
    outcome = cli(case["command"], file(csv_text(case["data"])), case["model"], *case["options"])
    assert phrase in " ".join((outcome.out + outcome.err).split())
