"""pureregress's figures for an example, and how far they lie from a peer's. This module needs no peer."""

import io
import math

import pureregress as pr

TOLERANCE = 1e-9
FIT = """n df_regression df_error ss_regression ss_error ss_total ms_regression ms_error r_squared adjusted_r_squared
    s f f_p_value aic bic covariance_matrix"""
COEFFICIENT = "estimate standard_error t p_value lower upper"
PREDICTOR = "beta tolerance vif partial_correlation part_correlation"
CASE = """case fitted residual standardized_residual studentized_residual deleted_residual studentized_deleted_residual
    adjusted_predicted standardized_predicted se_mean leverage centered_leverage mahalanobis
    cooks_distance dffit standardized_dffit covariance_ratio dfbeta standardized_dfbeta confidence_interval
    prediction_interval"""
DIAGNOSIS = "durbin_watson breusch_pagan breusch_pagan_p_value skewness kurtosis jarque_bera jarque_bera_p_value"


def as_file(lines):
    return io.StringIO("\n".join(lines) + "\n")


def flat(value):
    """The numbers in nested lists and dicts, row by row."""
    if isinstance(value, dict):
        value = list(value.values())
    return [number for part in value for number in flat(part)] if isinstance(value, (list, tuple)) else [value]


def figures(example):
    """The terms, and each statistic as a flat list."""
    data, new = (pr.read(as_file(example[part])) for part in ("data", "new"))
    fit = pr.ols(example["model"], data)
    diagnosis = pr.diagnose(fit)
    sources = [
        ("", [fit], FIT),
        ("", fit.coefficients.values(), COEFFICIENT),
        ("", [c for term, c in fit.coefficients.items() if term != "Intercept"], PREDICTOR),
        ("", pr.cases(fit), CASE),
        ("", [diagnosis], DIAGNOSIS),
        ("", diagnosis.collinearity, "eigenvalue condition_index variance_proportions"),
        ("", [pr.validate(fit)], "press predicted_r_squared"),
        ("new_", fit.predict_many(new), "value se_mean confidence_interval prediction_interval"),
        ("nested_", pr.compare(example["reduced"], example["model"], data).models[1:], "f_change p_value"),
        ("correlation_", pr.describe(data).correlations, "r p_value"),
    ]
    return list(fit.coefficients), {
        prefix + name: flat([getattr(item, name) for item in items])
        for prefix, items, names in sources
        for name in names.split()
    }


def difference(name, ours, theirs):
    """The worst relative difference, entry by entry.

    Where the truth is 0, floats leave noise. So an entry under 1e-4 of the largest is measured against that size,
    unless it is a p-value.
    """
    if len(ours) != len(theirs) or not all(map(math.isfinite, ours + theirs)):
        return math.inf
    floor = 0 if name.endswith("p_value") else 1e-4 * max(map(abs, theirs))
    return max((abs(a - b) / max(abs(a), abs(b), floor) for a, b in zip(ours, theirs) if a != b), default=0)
