"""Files as NumPy, pandas and pynbody really write and read them, through the real binary."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pynbody
import pytest

FREEFALL = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parent.parent / "target"), "debug/freefall")
COLUMNS = ["m", "x", "y", "z", "vx", "vy", "vz"]
BODIES = pd.DataFrame(np.random.default_rng(1).normal(size=(40, 7)).astype(np.float32), columns=COLUMNS)
BODIES["m"] = BODIES["m"].abs()

pytestmark = pytest.mark.filterwarnings("ignore:.*param.*file")


def run(link, *arguments):
    subprocess.run([FREEFALL, "run", f"{link}&engine=gpu", "--steps", "0", *arguments], check=True)


def as_loaded(path):
    run("", "--load", path, "--save", path.with_name("loaded.csv"))
    return pd.read_csv(path.with_name("loaded.csv"), dtype=dict.fromkeys(COLUMNS, np.float32))


@pytest.mark.parametrize(
    "save",
    [
        lambda path: np.savetxt(path, BODIES),
        lambda path: np.savetxt(path, BODIES[COLUMNS[::-1]], delimiter=",", header=",".join(COLUMNS[::-1])),
        lambda path: BODIES.to_csv(path),
        lambda path: BODIES.to_csv(path, header=False),
        lambda path: pd.DataFrame(BODIES.to_numpy()).to_csv(path),
        lambda path: BODIES.assign(u=1.0, note='a "b",\nc').to_csv(path),
        lambda path: BODIES.rename(columns=str.upper).to_csv(path, sep=";", decimal=",", encoding="utf-8-sig"),
        lambda path: BODIES.to_csv(path, sep="\t", index=False, lineterminator="\r\n"),
        lambda path: path.write_text(BODIES.to_string(float_format="%.9g")),
    ],
)
def test_a_table_gives_the_clean_result(save, tmp_path):
    save(tmp_path / "table.txt")
    assert as_loaded(tmp_path / "table.txt")[COLUMNS].equals(BODIES)


def test_pynbody_opens_our_tipsy_file(tmp_path):
    for name in ["run.csv", "run.tipsy"]:
        run("bodies=300&halo=live&units=nbody", "--save", tmp_path / name)
    ours, theirs = pd.read_csv(tmp_path / "run.csv"), pynbody.load(str(tmp_path / "run.tipsy"))
    for kind, family in [("gas", theirs.gas), ("dark", theirs.dm), ("star", theirs.star)]:
        expected = ours[ours["kind"] == kind][[*COLUMNS, "phi"]].to_numpy(np.float32)
        assert len(expected) > 10
        assert np.array_equal(np.column_stack([family[name] for name in ["mass", "pos", "vel", "phi"]]), expected)
        assert kind == "gas" or np.allclose(family["eps"], 0.2)


def test_the_cluster_recipe_gives_pynbody_solar_masses_and_kilometres_a_second(tmp_path):
    for name in ["disc.csv", "disc.tipsy"]:
        run("bodies=300&halo=live&gas=0", "--save", tmp_path / name)
    docs = (Path(__file__).parent.parent / "docs/files.md").read_text()
    recipe = next(block for block in docs.split("```") if "achInFile" in block)
    (tmp_path / "disc.param").write_text(recipe)
    ours, theirs = pd.read_csv(tmp_path / "disc.csv"), pynbody.load(str(tmp_path / "disc.tipsy"))
    ours = ours.sort_values("kind", kind="stable")
    for name, unit, columns in [("mass", "Msol", [2]), ("pos", "kpc", [3, 4, 5]), ("vel", "km s^-1", [6, 7, 8])]:
        assert np.allclose(theirs[name].in_units(unit).reshape(300, -1), ours.iloc[:, columns], rtol=1e-3)
    step = float(recipe.split("dDelta")[1].strip(" =\n")) * theirs["pos"].units / theirs["vel"].units
    assert step.in_units("Myr") == pytest.approx(0.5, rel=2e-3)


def test_we_open_pynbodys_tipsy_file(tmp_path):
    theirs = pynbody.new(gas=10, dm=12, star=18, order="gas,dm,star")
    theirs["mass"], theirs["pos"], theirs["vel"] = (BODIES[part].to_numpy() for part in ["m", COLUMNS[1:4], COLUMNS[4:]])
    theirs.properties["time"] = 0.0
    theirs.write(fmt=pynbody.snapshot.tipsy.TipsySnap, filename=str(tmp_path / "theirs"), cosmological=False)
    loaded = as_loaded(tmp_path / "theirs")
    assert loaded[COLUMNS].equals(BODIES)
    assert list(loaded["kind"]) == 10 * ["gas"] + 12 * ["dark"] + 18 * ["star"]
