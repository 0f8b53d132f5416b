"""Reads the bodies that Freefall saved, for the benchmarks of other codes."""

import numpy as np

# Tipsy's gas, dark and star records: how many floats each has, and which of them is the softening.
RECORDS = ((12, 9), (9, 7), (11, 9))


def read_tipsy(path: str, precision: type) -> tuple[np.ndarray, np.ndarray, float]:
    """Returns the masses, the places and the softening."""
    with open(path, "rb") as tipsy:
        counts = np.fromfile(tipsy, ">i4", 8)[4:7]
        kinds = [
            np.fromfile(tipsy, ">f4", count * width).reshape(-1, width)[:, [0, 1, 2, 3, softening_at]]
            for count, (width, softening_at) in zip(counts, RECORDS, strict=True)
        ]
    table: np.ndarray = np.concatenate(kinds).astype(precision)
    return table[:, 0].copy(), table[:, 1:4].copy(), float(table[0, 4])
