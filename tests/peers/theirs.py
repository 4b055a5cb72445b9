"""The peers' figures for an example, under our names."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import patsy
import statsmodels.api as sm
from scipy.stats import pearsonr
from statsmodels.stats.outliers_influence import variance_inflation_factor

from .ours import as_file
from .tools import ask_r, for_r, patsy_matrices


def our_spelling(term):
    """R's (Intercept), I(x^2) and gq, and patsy's I(x ** 2) and g[T.q], are Intercept, x^2 and g[q]."""
    term = re.sub(r"(?:I|^)\((.*?)\)", r"\1", term.replace(" ** ", "^").replace("[T.", "["))
    return re.sub(r"\b([gh])(\w)\b", r"\1[\2]", term)


def r_figures(examples):
    """For each example, the terms in R's order, and the figures."""
    jobs = [[for_r(e["model"]), for_r(e["reduced"]), " ".join(e["data"]), " ".join(e["new"])] for e in examples]
    for answer in ask_r("agreement.R", jobs):
        terms = [our_spelling(term) for term in answer.pop("terms")]
        yield terms, {name: [float(word) for word in words] for name, words in answer.items()}


def statsmodels_figures(example, terms):
    """The figures, with the terms in this order."""
    data, new = (pd.read_csv(as_file(example[part])) for part in ("data", "new"))
    y, x = patsy_matrices(example["model"], data)
    (new_x,) = patsy.build_design_matrices([x.design_info], new, return_type="dataframe")
    columns = {frozenset(our_spelling(column).split(":")): column for column in x}
    order = [columns[frozenset(term.split(":"))] for term in terms]
    intercept = "Intercept" in terms  # stated, or statsmodels would take a full set of indicators for one
    fit = sm.OLS(y, x[order], hasconst=intercept).fit()
    reduced = sm.OLS(*patsy_matrices(example["reduced"], data.loc[y.index])).fit()
    pairs = [pearsonr(*pair) for pair in combinations(data.select_dtypes("number").dropna().to_numpy().T, 2)]
    found = {
        **fit_figures(fit),
        **case_figures(fit),
        **assumption_figures(fit.resid, x[order[intercept:]]),
        **prediction_figures(fit.get_prediction(), ""),
        **prediction_figures(fit.get_prediction(new_x[order]), "new_"),
        "new_value": fit.predict(new_x[order]),
        **dict(zip(["nested_f_change", "nested_p_value"], fit.compare_f_test(reduced))),
        **dict(zip(["correlation_r", "correlation_p_value"], zip(*pairs))),
    }
    return {name: np.ravel(values).astype(float).tolist() for name, values in found.items()}


def renamed(source, names):
    """`names` has words such as ours=theirs."""
    return {ours: getattr(source, theirs) for ours, theirs in (pair.split("=") for pair in names.split())}


def fit_figures(fit):
    names = """n=nobs df_regression=df_model df_error=df_resid ss_regression=ess ss_error=ssr ms_regression=mse_model
        ms_error=mse_resid r_squared=rsquared adjusted_r_squared=rsquared_adj f=fvalue f_p_value=f_pvalue
        estimate=params standard_error=bse t=tvalues p_value=pvalues fitted=fittedvalues residual=resid
        standardized_residual=resid_pearson"""
    return {
        **renamed(fit, names),
        **{name: fit.info_criteria(name, dk_params=1) for name in ("aic", "bic")},  # as in R, σ counts as a parameter
        **dict(zip(["lower", "upper"], fit.conf_int().to_numpy().T)),
        "ss_total": fit.centered_tss if fit.k_constant else fit.uncentered_tss,
        "s": np.sqrt(fit.scale),
        "covariance_matrix": fit.cov_params(),
    }


def case_figures(fit):
    names = """studentized_residual=resid_studentized_internal studentized_deleted_residual=resid_studentized_external
        deleted_residual=resid_press leverage=hat_matrix_diag covariance_ratio=cov_ratio dfbeta=dfbeta
        standardized_dfbeta=dfbetas press=ess_press"""
    influence = fit.get_influence()
    return {
        **renamed(influence, names),
        "cooks_distance": influence.cooks_distance[0],
        "standardized_dffit": influence.dffits[0],
    }


def assumption_figures(residuals, predictors):
    """The auxiliary regressions always have a constant. If indicators add up to one, they are singular: R has those."""
    found = {
        "durbin_watson": sm.stats.durbin_watson(residuals),
        **dict(zip(["jarque_bera", "jarque_bera_p_value", "skewness", "kurtosis"], sm.stats.jarque_bera(residuals))),
    }
    x = sm.add_constant(predictors.to_numpy())
    if np.linalg.matrix_rank(x) == x.shape[1]:
        found.update(zip(["breusch_pagan", "breusch_pagan_p_value"], sm.stats.het_breuschpagan(residuals, x)))
        found["vif"] = [variance_inflation_factor(x, j) for j in range(1, x.shape[1])]
    return found


def prediction_figures(prediction, prefix):
    return {
        f"{prefix}se_mean": prediction.se_mean,
        f"{prefix}confidence_interval": prediction.conf_int(),
        f"{prefix}prediction_interval": prediction.conf_int(obs=True),
    }
