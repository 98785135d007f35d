"""Fit the constants of `translate/meaning/judging.py` on the pairs that `suites/meaning.py` tunes on.

Run it with SEAMLINE_WMT24 set. The weights are two logistic regressions, and each limit lists a set share of
the good rows.
"""

import os
from pathlib import Path

import numpy as np

from benchmarks.suites.meaning import STOCK_REFUSALS, TUNED, RememberingReader, good_books, without_a_sentence
from benchmarks.suites.replay import NONSENSE, read_pair
from translate.meaning.judging import both_ways
from translate.meaning.vectors import signs_of_absence, signs_of_sameness

# In percent of good rows. Together they leave room under 2% for pairs that the model reads less well.
STRAYS, OMISSIONS, ADDITIONS = 0.5, 0.25, 0.2


def main() -> None:
    good, astray, present, absent, unadded = [], [], [], [], []
    for pair in TUNED:
        systems, reader = read_pair(Path(os.environ["SEAMLINE_WMT24"]), pair), RememberingReader(pair)
        rows = [row for book in good_books(systems, pair[3:]) for row in book]
        for forth, back in _matched(reader, rows):
            good.append(signs_of_sameness(forth, back))
            present.append(signs_of_absence(forth, back))
            unadded.append(signs_of_absence(back, forth))
        refused = [(source, STOCK_REFUSALS[pair[3:]]) for source in systems[NONSENSE]]
        astray += [
            signs_of_sameness(*ways) for ways in _matched(reader, [*systems[NONSENSE].items(), *refused])
        ]
        for source, rest, lost in without_a_sentence(rows, pair):
            for (forth, back), (_, alone) in zip(
                *(_matched(reader, [(source, each)]) for each in (rest, lost)), strict=False
            ):
                absent.append(signs_of_absence(forth, back)[(forth.own.gists @ alone.own.gists[0]).argmax()])
    same, gone = _regression(good, astray), _regression(absent, np.concatenate(present))
    print(f"SAMENESS_WEIGHTS = {tuple(same.tolist())}\nABSENCE_WEIGHTS = {tuple(gone.tolist())}")
    print(f"LEAST_SAMENESS = {np.percentile(np.array(good) @ same, STRAYS):.1f}")
    for name, signs, share in ("OMISSION", present, OMISSIONS), ("ADDITION", unadded, ADDITIONS):
        print(f"{name}_LIMIT = {np.percentile([(each @ gone).max() for each in signs], 100 - share):.1f}")


def _matched(reader, rows):
    sides = [
        reader.read(side, language)
        for side, language in zip(zip(*rows, strict=True), reader.languages, strict=True)
    ]
    return [both_ways(*readings) for readings in zip(*sides, strict=True) if all(readings)]


def _regression(yes, no):
    """Newton's method, with a little ridge."""
    signs, truth = np.concatenate([yes, no]), np.r_[np.ones(len(yes)), np.zeros(len(no))]
    weights, ridge = np.zeros(signs.shape[1]), 0.01 * np.eye(signs.shape[1])
    for _ in range(30):
        guess = 1 / (1 + np.exp(-signs @ weights))
        curvature = (signs.T * guess * (1 - guess)) @ signs + ridge
        weights += np.linalg.solve(curvature, signs.T @ (truth - guess) - ridge @ weights)
    return weights.round(1)


if __name__ == "__main__":
    main()
