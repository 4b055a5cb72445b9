"""Seeded random models with their data. `data` and `new` (points to predict at) are the lines of CSV files."""

import random

NUMBERS = ["x1", "x2", "x3", "x4"]
LEVELS = {"g": "pqr", "h": "uv"}
RESPONSES = ["y", "y", "y", "log(y)", "sqrt(y)"]
EXTRAS = ["x1^2", "x2^2", "x2^3", "log(x3)", "sqrt(x4)", "log10(x4)", "x1:x2", "x3*x4", "g", "h", "x1*g", "h*x2", "g*h"]


def example(seed, model, reduced, n, gaps=0):
    """Positive, correlated columns of unlike scales and decimals, with `gaps` empty cells."""
    rng = random.Random(seed)
    scales = [(10 ** rng.randint(-1, 2), rng.choice([3, 4, 6, 17])) for _ in range(len(NUMBERS) + 1)]
    slopes = [rng.uniform(-1, 1) for _ in NUMBERS]

    def row(i):
        shared = rng.random()
        x = [rng.uniform(0.2, 3) + shared for _ in NUMBERS]
        y = 25 + sum(b * value for b, value in zip(slopes, x)) + i % 3 + rng.gauss(0, 1)
        cells = [f"{value * scale:.{figures}g}" for value, (scale, figures) in zip([y, *x], scales)]
        return cells + [levels[i % len(levels)] for levels in LEVELS.values()]

    header, rows, new = ["y", *NUMBERS, *LEVELS], [row(i) for i in range(n)], [row(i) for i in range(3)]
    rng.shuffle(rows)
    for _ in range(gaps):
        rng.choice(rows)[rng.randrange(len(header))] = ""
    data, new = ([",".join(cells) for cells in [header, *table]] for table in (rows, new))
    return {"model": model, "reduced": reduced, "data": data, "new": new}


def random_example(seed):
    rng = random.Random(f"model {seed}")
    first, *others = rng.sample(NUMBERS, rng.randint(2, 4))
    others += rng.sample(EXTRAS, rng.randint(0, 3))
    rng.shuffle(others)
    reduced = f"{rng.choice(RESPONSES)} ~ {rng.choice(['', '', '', '0 + '])}{first}"
    return example(seed, " + ".join([reduced, *others]), reduced, rng.randint(36, 70), rng.choice([0, 0, 3]))


def small_examples():
    return {
        "plain": example(1, "y ~ x1 + x2 + x3", "y ~ x1", 18),
        "no intercept": example(2, "y ~ 0 + x1 + x2", "y ~ 0 + x1", 15),
        "category, interaction and log": example(3, "y ~ x1*g + log(x2)", "y ~ x1", 24),
    }
