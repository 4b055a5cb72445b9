"""Every statistic that we share with statsmodels and R, on seeded random models. Needs statsmodels and Rscript.

From the repository's root: python -m tests.peers.agreement
"""

import argparse
import json
import math
import re
from collections import defaultdict

from .examples import random_example, small_examples
from .ours import TOLERANCE, difference, figures
from .theirs import r_figures, statsmodels_figures
from .tools import HERE, print_table

PEERS = ("statsmodels", "R")


def with_peers(examples):
    for example, (terms, from_r) in zip(examples, r_figures(examples)):
        yield {**example, "terms": terms, "statsmodels": statsmodels_figures(example, terms), "R": from_r}


def record():
    """Write the small examples with the peers' figures, a line to each list."""
    examples = small_examples()
    text = json.dumps(dict(zip(examples, with_peers(list(examples.values())))), indent=1, allow_nan=False)
    text = re.sub(r'\[\n[^"]*?\]', lambda numbers: json.dumps(json.loads(numbers[0])), text)
    (HERE.parent / "figures" / "peers.json").write_text(text + "\n")


def summary(differences):
    """The worst difference; then the models beyond the tolerance or undefined on one side, with a seed of each kind."""
    if not differences:
        return "–"
    defined = [(size, seed) for size, seed in differences if size < math.inf]
    worst = max(defined, default=[math.nan])[0]
    kinds = {"beyond": [d for d in defined if d[0] > TOLERANCE], "undefined": set(differences) - set(defined)}
    remarks = (f" ({len(found)} {kind}; seed {max(found)[1]})" for kind, found in kinds.items() if found)
    return (f"{worst:.0e}" if worst else "0") + "".join(remarks)


def compare(models):
    differences = defaultdict(lambda: {peer: [] for peer in PEERS})
    for seed, example in enumerate(with_peers([random_example(seed) for seed in range(models)])):
        terms, ours = figures(example)
        assert terms == example["terms"], f"Seed {seed}: we have {terms}, and R has {example['terms']}."
        for name in ours:
            for peer in PEERS:
                if name in example[peer]:
                    differences[name][peer].append((difference(name, ours[name], example[peer][name]), seed))
    rows = ([name, *map(summary, by_peer.values())] for name, by_peer in differences.items())
    print_table(f"Worst relative difference in {models} models (tolerance {TOLERANCE})", ["Statistic", *PEERS], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", type=int, default=300)
    parser.add_argument("--record", action="store_true", help="write tests/figures/peers.json instead")
    options = parser.parse_args()
    if options.record:
        record()
    else:
        compare(options.models)
