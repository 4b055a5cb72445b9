"""Printing a Markdown table, and asking R."""

import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def print_table(title, header, rows):
    """Each row appears as soon as it is ready."""
    print(f"### {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def ask_r(script, jobs):
    """Run one Rscript process on all jobs, each a list of words. Each job's answer is a dict of lists of words."""
    lines = "".join("\t".join(map(str, job)) + "\n" for job in jobs)
    output = subprocess.check_output(["Rscript", "jobs.R", script], input=lines, text=True, cwd=HERE)
    answers = [[line.split("\t") for line in block.splitlines()] for block in output.strip().split("\n\n")]
    assert len(answers) == len(jobs)
    return [{name: words for name, *words in answer} for answer in answers]


def for_r(model):
    """R reads a bare x^2 as x."""
    return " ".join(f"I({word})" if "^" in word else word for word in model.split())


def patsy_matrices(model, frame):
    """y and X, as statsmodels' formulas make them."""
    import numpy
    import patsy

    functions = patsy.EvalEnvironment([vars(numpy)])
    return patsy.dmatrices(for_r(model).replace("^", "**"), frame, functions, return_type="dataframe")
