"""The project in docs/project.md, as it is written."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parent.parent
BINARIES = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug")


def test_closer_passages_merge_sooner_and_each_series_ends_on_the_printed_readouts(tmp_path):
    blocks = dict(block.split("\n", 1) for block in (ROOT / "docs/project.md").read_text().split("```")[1::2])
    environment = {**os.environ, "PATH": f"{BINARIES}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-e", "-c", blocks["sh"]], cwd=tmp_path, env=environment, check=True)
    subprocess.run([sys.executable, "-c", blocks["python"]], cwd=tmp_path, check=True)

    to_merge = pd.read_csv(tmp_path / "time-to-merge.csv", index_col="pericentre")["myr"]
    assert len(to_merge) == 5 and (to_merge.diff().dropna() > 0).all()
    assert (tmp_path / "time-to-merge.png").stat().st_size > 10_000
    printed = list(tmp_path.glob("run-*.json"))
    assert len(printed) == 15
    for readouts in printed:
        series = pd.read_csv(readouts.with_suffix(".csv"))
        assert series.iloc[-1].to_dict() == json.loads(readouts.read_text())
