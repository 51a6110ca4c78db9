"""Lessons and tests for taught domains, and the scoring of what is found in them."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Box = list[float]
# A box around several symbols is taken for one, is left out with what is found in it, or stands for that many.
Rule = Literal["as labelled", "sound boxes", "groups counted"]
LESSON_SKETCHES = 5
# The kinds that are drawn as symbols. All walls are one node in vibration, so they cannot be counted.
COUNTED = {"vibration": {"mass", "spring", "damper", "force"}, "linkage": {"ground", "pivot", "slider"}}
# Model-labelled: in each sketch that it names, the largest box of a kind wraps so many gates.
GROUPS: dict[str, dict[str, int]] = json.loads((Path(__file__).parents[1] / "logic-gate-groups.json").read_text())
# Model-labelled: the arrows of each flowchart that the writers copied, as the letters of the kinds at tail and head.
ARROWS: dict[str, str] = json.loads((Path(__file__).parents[1] / "flowchart-arrows.json").read_text())
LETTERS = {"terminator": "T", "data": "D", "process": "P", "decision": "Q", "connection": "C"}


@dataclass(eq=False)
class Symbol:
    """A named box."""

    kind: str
    box: Box
    score: float = 1.0


@dataclass
class Page:
    """A sketch's file with its boxes, or else with the number of its parts of each kind."""

    sketch: Path
    symbols: list[Symbol] = field(default_factory=list)
    parts: Counter[str] | None = None
    # The boxes that wrap several symbols, and how many.
    groups: dict[Symbol, int] = field(default_factory=dict)
    arrows: Counter[str] = field(default_factory=Counter)


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def common(a: Box, b: Box) -> float:
    return area([max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])])


def overlap(a: Box, b: Box) -> float:
    return common(a, b) / (area(a) + area(b) - common(a, b))


def recognize(program: Path, pages: list[Page], *options: str | Path) -> list[Any]:
    lines = subprocess.check_output([program, "recognize", "--json", *options, *(page.sketch for page in pages)])
    return [json.loads(line) for line in lines.splitlines()]


def symbols_of(diagram: Any) -> list[Symbol]:
    return [Symbol(it["kind"], it["box"], it.get("score", 1.0)) for it in diagram["symbols"]]


def arrows_of(diagram: Any) -> Counter[str]:
    """A plain line matches no arrow."""
    letters = {it["id"]: LETTERS[it["kind"]] for it in diagram["symbols"]}
    links = diagram["network"]["elements"]
    return Counter("".join(letters[end] for end in it["nodes"]) if it["kind"] == "arrow" else "line" for it in links)


def stroke_pages(file: Path, work: Path) -> list[Page]:
    """Each row of strokes becomes a board file."""
    pages = []
    for number, row in enumerate(map(json.loads, file.read_text().splitlines())):
        points = [[{"x": x, "y": y} for x, y in zip(xs, ys, strict=True)] for xs, ys in row["drawing"]]
        strokes = [{"points": each, "color": "plain", "width": 3} for each in points]
        board = work / f"{file.stem}-{number}.chalk"
        board.write_text(json.dumps({"format": "chalkwork-board", "version": 2, "strokes": strokes}))
        symbols = symbols_of(row)
        largest = {it.kind: it for it in sorted(symbols, key=lambda it: area(it.box))}
        groups = {largest[kind]: count for kind, count in GROUPS.get(row["id"], {}).items()}
        arrows = ARROWS.get(row["id"].split("_")[1], "") if file.parent.name == "flowcharts" else ""
        pages.append(Page(board, symbols, groups=groups, arrows=Counter(arrows.split())))
    return pages


def picture_pages(program: Path, folder: Path) -> tuple[list[Page], list[Page]]:
    """A set with no boxes: the lesson is five drawings that the shipped detector counts rightly, with its boxes."""
    counted, pages = COUNTED[folder.name], []
    for case in map(json.loads, (folder / "cases.jsonl").read_text().splitlines()):
        kinds = [part["kind"] for part in case["truth"]["nodes"] + case["truth"]["elements"]]
        pages.append(Page((folder / case["file"]).resolve(), parts=Counter(kind for kind in kinds if kind in counted)))
    for page, diagram in zip(pages, recognize(program, pages, "--domain", folder.name), strict=True):
        page.symbols = [symbol for symbol in symbols_of(diagram) if symbol.kind in counted]
    right = [page for page in pages if Counter(symbol.kind for symbol in page.symbols) == page.parts]
    lesson: list[Page] = []
    for _ in range(LESSON_SKETCHES):
        known = Counter(symbol.kind for page in lesson for symbol in page.symbols)
        worth = [sum(1 / (1 + known[kind]) for kind in page.parts or []) for page in right]
        lesson.append(right.pop(worth.index(max(worth))))
    return lesson, [page for page in pages if page not in lesson]


def unmatched(drawn: list[Symbol], found: list[Symbol]) -> tuple[list[Symbol], list[Symbol]]:
    """What is missed and what is false. A symbol is found when a box of its kind overlaps it by half."""
    missed, false = list(drawn), []
    for symbol in found:
        if match := next((it for it in missed if it.kind == symbol.kind and overlap(it.box, symbol.box) >= 0.5), None):
            missed.remove(match)
        else:
            false.append(symbol)
    return missed, false


def tally(page: Page, found: list[Symbol], rule: Rule) -> tuple[int, int, int]:
    """The symbols that are right, missed and false."""
    if page.parts is not None:
        right = (page.parts & Counter(symbol.kind for symbol in found)).total()
        return right, page.parts.total() - right, len(found) - right
    groups = {} if rule == "as labelled" else page.groups
    missed, false = unmatched([it for it in page.symbols if it not in groups], found)
    right, lost = len(found) - len(false), len(missed)
    for group, count in groups.items():
        inside = [it for it in false if it.kind == group.kind and common(it.box, group.box) > 0.7 * area(it.box)]
        false = [it for it in false if it not in inside[:count]]
        if rule == "groups counted":
            right, lost = right + len(inside[:count]), lost + count - len(inside[:count])
    return right, lost, len(false)


def score(pages: list[Page], found: list[list[Symbol]], rule: Rule) -> tuple[float, int, int]:
    """F1, the symbols that are missed, and those that are false."""
    tallies = (tally(page, each, rule) for page, each in zip(pages, found, strict=True))
    right, missed, false = map(sum, zip(*tallies, strict=True))
    return 200 * right / (2 * right + missed + false), missed, false
