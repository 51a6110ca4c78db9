"""Teaches Chalkwork and the paper's network from the same lessons, and prints how each does."""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, get_args

import torch
from teaching_sets import (
    COUNTED,
    Page,
    Rule,
    Symbol,
    arrows_of,
    picture_pages,
    recognize,
    score,
    stroke_pages,
    symbols_of,
)
from yardstick_net import Yardstick

SETS = ["teach/flowcharts", "teach/logic-gates", "vibration", "linkage"]
# The paper's network gets whichever of these least log odds scores best on the test itself.
THRESHOLDS = [-1, 1, 2, 3, 4, 5, 6, 8, 10, 12]
# As in src/teach/read.rs.
DOUBTFUL = 0.7


def taught(program: Path, lesson: list[Page], test: list[Page], work: Path, *options: str) -> list[Any]:
    listed = [{"sketch": str(page.sketch), "symbols": [vars(it) for it in page.symbols]} for page in lesson]
    (work / "lesson.json").write_text(json.dumps(listed))
    subprocess.check_call([program, "teach", work / "lesson.json", work / "taught.chalkdomain", *options])
    return recognize(program, test, "--taught", work / "taught.chalkdomain")


def report(name: str, test: list[Page], ours: list[list[Symbol]], paper: list[list[Symbol]]) -> None:
    cuts = [[[it for it in symbols if it.score >= least] for symbols in paper] for least in THRESHOLDS]
    rules: tuple[Rule, ...] = get_args(Rule) if any(page.groups for page in test) else ("as labelled",)
    for rule in rules:
        scores = {"taught": score(test, ours, rule), "paper's network": score(test, paper, rule)}
        sure = [[it for it in symbols if it.score >= DOUBTFUL] for symbols in ours]
        scores["taught, without the doubtful"] = score(test, sure, rule)
        scores["paper's network, best threshold"] = max(score(test, cut, rule) for cut in cuts)
        for method, (f1, missed, false) in scores.items():
            print(f"{name}, {rule}, {method}: F1 {f1:.1f}% ({missed} missed, {false} false)", flush=True)


def report_arrows(test: list[Page], diagrams: list[Any]) -> None:
    pairs = [(page.arrows, arrows_of(diagram)) for page, diagram in zip(test, diagrams, strict=True)]
    right = sum((drawn & found).total() for drawn, found in pairs)
    f1 = 200 * right / sum(drawn.total() + found.total() for drawn, found in pairs)
    print(f"arrows, taught: F1 {f1:.1f}%; all right in {sum(a == b for a, b in pairs)} of {len(pairs)}", flush=True)


def compare(program: Path, generator: Path, folder: Path, work: Path, seed: int) -> None:
    if folder.name in COUNTED:
        lesson, test = picture_pages(program, folder)
        diagrams = taught(program, lesson, test, work, "--any-way")
    else:
        lesson, test = (stroke_pages(folder / f"{part}.ndjson", work) for part in ("lesson", "test"))
        diagrams = taught(program, lesson, test, work)
    if any(page.arrows for page in test):
        report_arrows(test, diagrams)
    paper = Yardstick(generator, lesson, work / "yardstick.onnx", seed).recognize(test)
    report(folder.name, test, [symbols_of(diagram) for diagram in diagrams], paper)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("generator", "data"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("sets", nargs="*", default=SETS)
    args = parser.parse_args()
    torch.set_num_threads(1)
    for name in args.sets:
        with tempfile.TemporaryDirectory() as work:
            compare(args.generator.with_stem("chalkwork"), args.generator, args.data / name, Path(work), args.seed)


if __name__ == "__main__":
    main()
