"""Write the example files beside this script. Every part in them is invented.

The lot holds 60 V power MOSFETs from three wafer batches, shuffled into one delivery and tested on four sites.
"""

from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).parent
BATCH_SIZES = [170, 120, 70]

# For each test: its unit, upper and lower limits, and how the tester prints it.
TESTS = {
    "VTH": ("V", "3.5", "2.0", "{:.3f}"),
    "RDSON": ("Ohm", "0.05", "", "{:.5f}"),
    "IDSS": ("A", "1E-06", "0", "{:.2E}"),
    "IGSS": ("A", "1E-07", "0", "{:.2E}"),
    "BVDSS": ("V", "", "60", "{:.2f}"),
    "VSD": ("V", "1.2", "", "{:.4f}"),
}

# Findings at visual inspection that share a cause, and so tend to come together.
FINDINGS_BY_CAUSE = [
    ["void", "die_tilt", "solder_splash"],
    ["lifted_bond", "cratering", "wire_sweep"],
    ["delamination", "package_crack"],
    ["bent_lead", "scratch", "faint_mark"],
]


def readings(random: np.random.Generator) -> pd.DataFrame:
    """The second batch has a thicker gate oxide and the third a thicker epitaxial layer."""
    batch = random.permutation(np.repeat(np.arange(len(BATCH_SIZES)), BATCH_SIZES))
    oxide, epitaxy, *noise = random.normal(size=(8, len(batch)))
    oxide += 8 * (batch == 1)
    epitaxy += 8 * (batch == 2)
    return pd.DataFrame(
        {
            "VTH": 2.80 + 0.026 * oxide + 0.018 * noise[0],
            "RDSON": 0.0405 + 0.0002 * oxide + 0.0005 * epitaxy + 0.0004 * noise[1],
            "IDSS": 2e-8 * np.exp(-0.05 * oxide + 0.35 * noise[2]),
            "IGSS": 4e-9 * np.exp(-0.11 * oxide + 0.16 * noise[3]),
            "BVDSS": 66.0 + 0.36 * epitaxy + 0.25 * noise[4],
            "VSD": 0.860 + 0.002 * epitaxy + 0.004 * noise[5],
        }
    )


def burn_in(lot: pd.DataFrame, random: np.random.Generator) -> np.ndarray:
    """Leaky parts with a low threshold fail most often."""
    weak = (lot["VTH"] < 2.82) & (lot["IDSS"] > 2.3e-8)
    return np.where(random.random(len(lot)) < np.where(weak, 0.85, 0.02), "fail", "pass")


def as_logged(lot: pd.DataFrame) -> pd.DataFrame:
    """The lot as text, under its rows of units and limits."""
    numbers = np.arange(len(lot))
    header = {"serial": ["Unit", "MAX", "MIN"], **{name: test[:3] for name, test in TESTS.items()}}
    parts = {"serial": [f"{1001 + number:05}" for number in numbers], "site": (numbers % 4 + 1).astype(str)}
    printed = {name: lot[name].map(TESTS[name][3].format) if name in TESTS else lot[name] for name in lot}
    return pd.concat([pd.DataFrame(header), pd.DataFrame(parts | printed)])[[*parts, *lot]]


def inspections(random: np.random.Generator, parts: int = 400) -> str:
    """A line of findings for each rejected part."""
    lines = []
    while len(lines) < parts:
        chances = np.where(random.random(len(FINDINGS_BY_CAUSE)) < 0.3, 0.88, 0.02)
        causes = zip(FINDINGS_BY_CAUSE, chances, strict=True)
        if found := [finding for findings, chance in causes for finding in findings if random.random() < chance]:
            lines.append(" ".join(found) + "\n")
    return "".join(lines)


def main() -> None:
    random = np.random.default_rng(1)
    lot = readings(random)
    lot.loc[211, "IGSS"] = 6.1e-8  # a damaged gate: inside the specification, far outside its batch
    as_logged(lot).to_csv(FOLDER / "lot.csv", index=False)
    as_logged(lot.assign(result=burn_in(lot, random))).to_csv(FOLDER / "labelled-lot.csv", index=False)
    (FOLDER / "defects.dat").write_text(inspections(random))


if __name__ == "__main__":
    main()
