"""Make up tables, and record the trees that R's rpart, R's tree and Weka's Id3 grow on them.

    python -m tests.trees.references.regenerate [--rscript PATH] [--weka JAR]

That rewrites trees.json. With `--survey N` it writes nothing, and counts how often the presets
agree with the programs on N tables for R and N for Weka.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from tests.trees.references.compare import REFERENCES, agreement, as_frame

R_SEEDS = [*range(20), 134, 199, 228, 381, 421]
"""Those from 134 were picked for an order of equal categories, or for rpart's inexact pruning."""
WEKA_SEEDS = [*range(6)]
VERSIONS = (
    "cat(format(getRversion()), format(packageVersion('rpart')), format(packageVersion('tree')))"
)


def made_up(seed: int, categories_only: bool = False) -> dict[str, str]:
    """Columns as text. The seed sets the target: numbers, or 2 to 7 classes."""
    rng = np.random.default_rng(seed)
    n_classes = 2 + seed % 6 if categories_only else [0, 2, 3, 0, 2, 4, 5, 0, 6, 7][seed % 10]
    n = int(rng.choice([40, 80, 150, 300] if seed < 100 else [40, 150, 300, 600, 1500]))
    columns, signal = {}, np.zeros(n)
    for j in range(rng.integers(2, 6)):
        if categories_only or rng.random() < 0.4:
            codes = rng.integers(0, rng.integers(2, 6 if categories_only else 13), n)
            columns[f"c{j}"] = np.array(list("abcdeghjklmn"))[codes]
            effect = rng.normal(size=12)[codes]
        else:
            columns[f"x{j}"] = x = rng.integers(0, rng.choice([6, 100, 1000]), n)
            effect = np.sin(x / x.max() * rng.uniform(1, 9))
        signal += effect * (np.sign(signal + 0.1) if rng.random() < 0.3 else 1)
    signal += rng.normal(size=n) * rng.choice([0.2, 0.6, 1.5])
    edges = np.quantile(signal, np.sort(rng.uniform(0.1, 0.9, max(n_classes - 1, 0))))
    labels = np.array(list("pqrsuvw"))[edges.searchsorted(signal)]
    columns["y"] = labels if n_classes else signal.round(2)
    return {name: " ".join(map(str, values)) for name, values in columns.items()}


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def from_r(seeds: list[int], rscript: str, folder: Path) -> list[dict]:
    cases = [{"seed": seed, "table": made_up(seed), "leaves": {}} for seed in seeds]
    files = [folder / f"{seed}.csv" for seed in seeds]
    for case, file in zip(cases, files, strict=True):
        as_frame(case["table"]).to_csv(file, index=False)
    run(rscript, Path(__file__).with_name("fit.R"), *files)
    for case, file in zip(cases, files, strict=True):
        for line in Path(f"{file}.out").read_text(encoding="utf-8").splitlines():
            program, *nodes = line.split()
            case["leaves"][program] = " ".join(f"{int(node):b}" for node in nodes)
    return cases


def from_weka(seed: int, jar: str, folder: Path) -> dict:
    table, file = made_up(seed, categories_only=True), folder / "table.arff"
    frame = as_frame(table)
    header = [f"@attribute {name} {{{','.join(sorted(set(frame[name])))}}}" for name in frame]
    rows = frame.to_csv(index=False, header=False)
    file.write_text("\n".join(["@relation made_up", *header, "@data", rows]), encoding="utf-8")
    printed = run("java", "-cp", jar, "weka.classifiers.trees.Id3", "-t", file, "-no-cv")
    return {"seed": seed, "table": table, "leaves": {"id3": id3_leaves(printed, frame)}}


def id3_leaves(printed: str, frame: pd.DataFrame) -> str:
    """Each row's way through Weka's outline: "1", then the category taken at each depth."""
    ways, reached = np.full(len(frame), "1", object), [np.ones(len(frame), bool)]
    for line in printed.partition("Time taken")[0].splitlines():
        if " = " in line:
            depth = line.count("|")
            name, value = line.lstrip("| ").partition(":")[0].split(" = ")
            reached[depth + 1 :] = [reached[depth] & (frame[name] == value).to_numpy()]
            ways[reached[-1]] += value
    return " ".join(ways)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rscript", default="Rscript")
    parser.add_argument("--weka", default="/usr/share/java/weka.jar")
    parser.add_argument("--survey", type=int, default=0)
    given = parser.parse_args()
    many = [*range(given.survey)]
    with tempfile.TemporaryDirectory() as folder:
        cases = from_r(many or R_SEEDS, given.rscript, Path(folder))
        cases += [from_weka(seed, given.weka, Path(folder)) for seed in many or WEKA_SEEDS]
    if many:
        counts = Counter((name, agreement(case, name)) for case in cases for name in case["leaves"])
        print(pd.Series(counts).unstack(fill_value=0))
        return
    versions = dict(
        zip(["R", "rpart", "tree"], run(given.rscript, "-e", VERSIONS).split(), strict=True)
    )
    versions["Weka"] = run("java", "-cp", given.weka, "weka.core.Version").split()[0]
    about = "Made-up tables, and each row's way from the root to its leaf. See regenerate.py."
    document = {"about": about, "versions": versions, "cases": cases}
    REFERENCES.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
