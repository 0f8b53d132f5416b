"""Files as NumPy, pandas, astropy, h5py and pynbody really write and read them, through the real binary."""

import os
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pynbody
import pytest
from astropy import units
from astropy.table import QTable

FREEFALL = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parent.parent / "target"), "debug/freefall")
COLUMNS = ["m", "x", "y", "z", "vx", "vy", "vz"]
BODIES = pd.DataFrame(np.random.default_rng(1).normal(size=(40, 7)).astype(np.float32), columns=COLUMNS)
BODIES["m"] = BODIES["m"].abs()

pytestmark = pytest.mark.filterwarnings("ignore:.*param.*file", "ignore:.*(cosmological factor|infer units)")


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


def assert_in_galactic_units(path, sizes):
    """`sizes` are those of the file's mass, length and speed in M☉, kpc and km/s."""
    run("", "--load", path, "--save", path.with_name("loaded.csv"))
    loaded = pd.read_csv(path.with_name("loaded.csv")).iloc[:, 2:9]
    assert list(loaded.columns[[0, 1, 4]]) == ["m [Msun]", "x [kpc]", "vx [km/s]"]
    assert np.allclose(loaded, BODIES * np.repeat(sizes, [1, 3, 3]), rtol=2e-6, atol=0)


def with_vectors(order):
    array = np.zeros(40, [("name", "U5"), ("vel", f"{order}f8", 3), ("pos", f"{order}f4", 3), ("mass", f"{order}f8")])
    array["mass"], array["pos"], array["vel"] = BODIES["m"], BODIES[COLUMNS[1:4]], BODIES[COLUMNS[4:]]
    return array


@pytest.mark.parametrize(
    "array",
    [
        *(np.array(BODIES, dtype, order=order) for dtype in ["<f4", ">f4", "<f8", ">f8"] for order in "CF"),
        *(np.array(BODIES.T, order=order) for order in "CF"),
        BODIES[COLUMNS[::-1]].to_records(),
        np.array(BODIES.to_records(index=False), np.dtype([(name, ">f8") for name in COLUMNS])),
        with_vectors("<"),
        with_vectors(">"),
    ],
)
def test_we_open_numpys_arrays(array, tmp_path):
    np.save(tmp_path / "bodies.npy", array)
    assert as_loaded(tmp_path / "bodies.npy")[COLUMNS].equals(BODIES)


@pytest.mark.parametrize("form", ["ascii.ecsv", "ascii.ipac"])
@pytest.mark.parametrize("names", [["solMass", "pc", "km/s"], ["earthMass", "AU", "AU/d"], ["kg", "lyr", "m/s"]])
def test_we_open_astropys_tables_in_their_units(form, names, tmp_path):
    own = np.repeat(names, [1, 3, 3])
    table = QTable(BODIES.to_numpy(float), names=COLUMNS, units=list(map(str, own)))
    scale = 1e30 if names[0] == "kg" else 1
    table["m"] *= scale
    table["name"] = "a star"
    table.meta["comments"] = ["Forty bodies"]
    table.write(tmp_path / "table", format=form)
    sizes = [units.Unit(name).to(to) for name, to in zip(names, ["solMass", "kpc", "km/s"], strict=True)]
    assert_in_galactic_units(tmp_path / "table", np.multiply(sizes, [scale, 1, 1]))


@pytest.mark.parametrize("version", ["earliest", ("v110", "v114")])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"dtype": ">f8"},
        {"chunks": True},
        {"compression": "gzip", "shuffle": True, "fletcher32": True},
        {"compression": "lzf"},
    ],
)
def test_we_open_h5pys_snapshots_in_their_units(version, layout, tmp_path):
    with h5py.File(tmp_path / "snapshot", "w", libver=version) as file:
        file.create_group("Header").attrs.update(
            NumPart_ThisFile=[10, 0, 0, 0, 30, 0],
            MassTable=np.zeros(6),
            UnitMass_in_g=1.989e33,
            UnitLength_in_cm=3.085678e24,
            UnitVelocity_in_cm_per_s=100.0,
        )
        for kind, rows in [(0, BODIES[:10]), (4, BODIES[10:])]:
            for name, part in [("Masses", "m"), ("Coordinates", COLUMNS[1:4]), ("Velocities", COLUMNS[4:])]:
                file.create_dataset(f"PartType{kind}/{name}", data=rows[part], **layout)
    assert_in_galactic_units(tmp_path / "snapshot", [1, 1000, 0.001])


def test_compression_in_the_layout_of_hdf5_2_is_refused_with_the_remedy(tmp_path, capfd):
    with h5py.File(tmp_path / "snapshot", "w", libver="latest") as file:
        file.create_dataset("PartType1/Coordinates", data=BODIES[COLUMNS[1:4]], compression="gzip")
        file["PartType1/Velocities"], file["PartType1/Masses"] = BODIES[COLUMNS[4:]], BODIES["m"]
    with pytest.raises(subprocess.CalledProcessError):
        as_loaded(tmp_path / "snapshot")
    assert "h5repack" in capfd.readouterr().err


def test_we_open_pynbodys_gadget_file(tmp_path):
    theirs = pynbody.new(gas=10, dm=12, star=18, order="gas,dm,star")
    theirs["mass"], theirs["pos"], theirs["vel"] = (BODIES[part].to_numpy() for part in ["m", COLUMNS[1:4], COLUMNS[4:]])
    theirs["pos"].units = "kpc"
    theirs["iord"] = np.arange(40, dtype=np.int32)
    theirs.properties.update(time=0.0, z=0.0, boxsize=pynbody.units.Unit("100 kpc"), omegaM0=0.0, omegaL0=0.0, h=1.0)
    theirs.write(fmt=pynbody.snapshot.gadget.GadgetSnap, filename=str(tmp_path / "theirs"))
    assert_in_galactic_units(tmp_path / "theirs", [1e10, 1, 1])


@pytest.mark.parametrize("ending", ["gadget", "gadget1", "hdf5"])
def test_pynbody_opens_our_gadget_files(ending, tmp_path):
    for name in ["run.csv", f"run.{ending}"]:
        run("bodies=300&halo=live", "--save", tmp_path / name)
    ours, theirs = pd.read_csv(tmp_path / "run.csv"), pynbody.load(str(tmp_path / f"run.{ending}"))
    if ending != "hdf5":
        # The binary formats hold no units, and pynbody's guess is Mpc.
        theirs.set_units_system(distance="kpc", velocity="km s^-1", mass="1e10 Msol")
    for kind, family in [("gas", theirs.gas), ("dark", theirs.dm), ("star", theirs.star)]:
        expected = ours[ours["kind"] == kind]
        assert len(expected) > 10 and np.array_equal(family["iord"], expected["id"])
        for name, unit, columns in [("mass", "Msol", [2]), ("pos", "kpc", [3, 4, 5]), ("vel", "km s^-1", [6, 7, 8])]:
            figures = family[name].in_units(unit, **theirs.conversion_context()).reshape(len(expected), -1)
            assert np.allclose(figures, expected.iloc[:, columns], rtol=1e-3)
