"""The command line, the ways to install, and what an import costs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import DATA, ROOT

import cshipgen_wb as cs
from cshipgen_wb import cores
from cshipgen_wb.command_line import main
from cshipgen_wb.networks.backends import load_backend
from cshipgen_wb.networks.model import load_model

GENERATE = (
    "import cshipgen_wb as cs; from cshipgen_wb.locations import icon; import os;"
    "designs = cs.generate(cs.Brief(24, 7, 2.8, 3.8, 250, 5), 1,"
    " effort='quick', objective='thin_ship', backend={!r});"
    "cs.write_report(designs, 'report.html'); assert os.path.exists(icon('generate'));"
    "print('made', len(designs), designs.run.backend, cs.__file__)"
)


def run(*command, folder, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=folder, env=environment | variables, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a clone would hold."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("cshipgen_wb", "models", "resources"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", "package.xml", "Init.py", "InitGui.py"):
        shutil.copy(ROOT / name, folder)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Everything"]):
        run("git", *arguments, folder=folder)
    return folder


def test_importing_loads_nothing_heavy():
    heavy = "{'FreeCAD', 'PySide6', 'torch', 'onnxruntime', 'pymoo'}"
    code = (
        "import sys, cshipgen_wb as cs; assert 'numpy' not in sys.modules;"
        f"[getattr(cs, name) for name in dir(cs)]; print({heavy} & set(sys.modules))"
    )
    assert run(sys.executable, "-c", code, folder=ROOT).strip() == "set()"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_finds_its_models(repository, tmp_path, source):
    pytest.importorskip("hatchling")
    pip, offline = (
        [sys.executable, "-m", "pip"],
        ["--no-deps", "--no-build-isolation", "--no-index"],
    )
    package = f"git+{repository.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", *offline, repository, folder=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    run(*pip, "install", *offline, "--target", "site", package, folder=tmp_path)
    site = str(tmp_path / "site")
    output = run(sys.executable, "-c", GENERATE.format("numpy"), folder=tmp_path, PYTHONPATH=site)
    assert "made 1" in output and site in output
    assert (
        run("site/bin/cshipgen", "--version", folder=tmp_path, PYTHONPATH=site).strip()
        == cs.__version__
    )


def test_a_clone_in_debians_mod_folder_runs_on_numpy_alone(repository, tmp_path):
    if not Path("/usr/bin/freecadcmd").exists():
        pytest.skip("needs Debian's FreeCAD")
    run("git", "clone", repository, tmp_path / "Mod" / "CShipGen", folder=tmp_path)
    code = GENERATE.format("auto") + (
        "; print('valid', cs.add_to_document(designs)[0].Shape.isValid())"
        "; print(cs.batch(designs[0].brief, 'out', count=1, effort='quick', objective='thin_ship'))"
    )
    homes = {"HOME": str(tmp_path), "FREECAD_USER_HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    output = run("/usr/bin/freecadcmd", "-c", code, folder=tmp_path, **homes)
    assert "made 1 numpy" in output and "valid True" in output and "<1 hulls in out" in output


def test_freecad_accepts_the_package_description(freecad):
    metadata = freecad.Metadata(str(ROOT / "package.xml"))
    assert metadata.Version == cs.__version__ and (ROOT / metadata.Icon).exists()
    assert metadata.Content["workbench"][0].Classname == "CShipGenWorkbench"
    assert f'version = "{cs.__version__}"' in (ROOT / "pyproject.toml").read_text()


def test_the_package_description_requires_what_is_needed_and_no_more():
    """Older Addon Managers take every <depend> as required, whatever it says."""
    description, project = ((ROOT / name).read_text() for name in ("package.xml", "pyproject.toml"))
    required = re.findall(r'"(\w+)>=', re.search(r"^dependencies = .*", project, re.M)[0])
    assert re.findall(r">([^<]+)</depend>", description) == required
    assert re.search(r"<pythonmin>(\d+\.\d+)", description)[1] in re.findall(r'">=(.*)"', project)
    sources = "\n".join(path.read_text("utf-8") for path in ROOT.glob("cshipgen_wb/**/*.py"))
    imported = (
        set(re.findall(r"^(?:from|import) (\w+)\S*(?: import | as |$)", sources, re.M))
        - sys.stdlib_module_names
    )
    freecad = {"FreeCAD", "FreeCADGui", "Part", "Mesh", "MeshPart", "PySide", "pivy"}
    assert imported - freecad - {"torch", "onnx"} == set(required)


def test_only_the_cores_that_are_allowed_count(tmp_path, monkeypatch):
    monkeypatch.setattr(cores, "_CONTROL_GROUP", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {2, 3, 5, 7}, raising=False)
    for quota, count in (("max", 4), ("150000", 2), ("900000", 4)):
        (tmp_path / "cpu.max").write_text(f"{quota} 100000\n")
        assert cores.usable_cores() == count


def test_auto_survives_a_torch_that_does_not_run(monkeypatch, caplog):
    torch = pytest.importorskip("torch")
    if torch.cuda.is_available():
        pytest.skip("needs a torch without a GPU")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert load_backend().name == "torch" and "cannot use its GPU" in caplog.text
    monkeypatch.setattr(torch.nn.functional, "silu", None)
    assert load_backend().name != "torch"


def test_generate_writes_a_document_and_a_report_and_overwrites_neither(freecad, tmp_path, capsys):
    brief = "--case Kayak --knots 3 --water fresh --no-bow-bulb"
    how = "--count 1 --effort quick --objective thin_ship --backend numpy --out"
    arguments = ["generate", *brief.split(), *how.split(), str(tmp_path)]
    assert main(arguments) == 0
    names = ["hull-01.json", "hulls.FCStd", "report.html"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    made = cs.load_design(tmp_path / names[0]).brief
    assert made.speed == pytest.approx(1.5433, abs=1e-4)
    assert (made.water, made.bow_bulb) == ("fresh", False)
    assert main(arguments) == 2 and "already holds hulls" in capsys.readouterr().err


def test_evaluate_prints_the_figures(trawler, tmp_path, capsys):
    cs.export(trawler, tmp_path / "hull.stl")
    how = [
        "--draft",
        "2.8",
        "--speed",
        "5",
        "--bow",
        "-x",
        "--up",
        "+z",
        "--kg",
        "2.5",
        "--no-panel",
    ]
    assert main(["evaluate", str(tmp_path / "hull.stl"), *how]) == 0
    output = capsys.readouterr().out
    assert float(re.search(r"Volume \(m³\) +(\S+)", output)[1]) == pytest.approx(250, rel=1e-3)
    assert printed(output, "LCB on length overall") == pytest.approx(1.46, abs=0.02)
    assert printed(output, "KG") == 2.5


@pytest.mark.parametrize("command", ["generate", "evaluate", "batch", "study", "train", "validate"])
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert f"usage: cshipgen {command}" in capsys.readouterr().out


def printed(output, label):
    return float(re.search(rf"{label} \([\w%]+\) +(\S+)", output)[1])


def test_evaluate_gives_the_panel_solvers_power_or_none(capsys):
    assert main(["evaluate", str(DATA / "design-v1.json"), "--speed", "4.5"]) == 0
    output = capsys.readouterr().out
    assert printed(output, "Effective power") == pytest.approx(
        4.5 * printed(output, "Panel total"), rel=1e-3
    )
    assert main(["evaluate", str(DATA / "design-v1.json"), "--speed", "20", "--panel"]) == 0
    output = capsys.readouterr().out
    assert "There is no power" in output and "Volume" in output
    assert not re.search(r"power \(|Fuel|Power is by", output)
    assert main(["evaluate", str(DATA / "design-v1.json"), "--no-panel"]) == 0
    output = capsys.readouterr().out
    assert printed(output, "Effective power") == pytest.approx(
        5 * printed(output, "Holtrop total"), rel=1e-3
    )
    assert "Power is by the Holtrop" in output and "Panel total" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "--length", "20"], "beam: give --beam"),
        (["generate", "--case", "frigate", "--draft", "nan"], "draft: nan"),
        (["generate", "--case", "frigate", "--models", str(DATA)], "manifest.json"),
        (["evaluate", "missing.stl", "--draft", "1", "--speed", "1"], "missing.stl"),
        (["batch", str(DATA / "best_known.csv"), "--out", "unused"], "no column for length"),
    ],
)
def test_an_error_is_one_line(arguments, message, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line and not list(tmp_path.iterdir())


def test_a_refusal_advises_an_option(tmp_path, capsys):
    rows = [
        "station,0,0.5,1,1.5",
        *(f"{n},0,{n * (10 - n) / 40},{n * (10 - n) / 25},{n * (10 - n) / 25}" for n in range(11)),
    ]
    (tmp_path / "ratios.csv").write_text("\n".join(rows))
    assert main(["evaluate", str(tmp_path / "ratios.csv"), "--draft", "1", "--speed", "2"]) == 2
    assert "--size " in capsys.readouterr().err


def test_the_study_sets_our_rates_beside_the_papers(tmp_path, monkeypatch):
    pytest.importorskip("pymoo")
    from cshipgen_wb.research.study import race, running

    laps = {}
    monkeypatch.setattr(race, "EFFORTS", {"normal": race.EFFORTS["quick"]})
    monkeypatch.setattr(running, "race", lambda *given: laps.update(race.race(*given)) or laps)
    how = "--cases kayak --samples 24 --seeds 1 --backend numpy --out"
    assert main(["study", *how.split(), str(tmp_path)]) == 0
    page = (tmp_path / "study.md").read_text("utf-8")
    assert float(re.search(r"\| Kayak \| full \| (\S+)", page)[1]) > 90
    assert "| the paper | 86.9 |" in page
    assert (tmp_path / "kayak.png").stat().st_size > 10_000

    def best(method):
        """Measured afresh, from the parameters alone."""
        hulls = [(cs.Hull(design.parameters), design.evaluation) for design in laps[method].designs]
        return min(cs.evaluate(hull, at.draft, at.speed).resistance.thin_ship for hull, at in hulls)

    rival = "NSGA-II on the physics"
    shown = float(re.search(rf"\| Kayak \| {rival} \| \d+ \| (\S+)", page)[1])
    assert shown == pytest.approx(best(rival) / best(race.DIFFUSION), abs=0.005) and shown > 1


def test_training_resumes_on_a_cluster_to_the_same_model(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    pytest.importorskip("torch")
    pytest.importorskip("onnx")
    command = [
        sys.executable,
        "-m",
        "cshipgen_wb",
        "train",
        "--family",
        "shipd",
        "--size",
        "0.005",
        "--rounds",
        "1",
        "--work",
        tmp_path / "work",
    ]
    run(*command, "--out", tmp_path / "first", folder=ROOT)
    for path in [*tmp_path.glob("work/last*"), *tmp_path.glob("work/neighbours*")]:
        path.unlink()
    shutil.rmtree(tmp_path / "work" / "model-last1")
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        elsewhere = "--scheduler", cluster.scheduler_address
        output = run(*command, *elsewhere, "--out", tmp_path / "again", folder=ROOT)
    assert "neighbours1: 1 of 1" in output and "random:" not in output
    assert (tmp_path / "first" / "weights.bin").read_bytes() == (
        tmp_path / "again" / "weights.bin"
    ).read_bytes()
    brief = cs.Brief(24, 7, 2.8, 3.8, 250, 5)
    assert cs.sample(brief, 4, models=tmp_path / "again").shape == (4, 45)


def test_a_model_of_ships_is_trained_and_draws_them(tmp_path):
    pytest.importorskip("torch")
    pytest.importorskip("onnx")
    options = ["--family", "ship", "--size", "0.005", "--rounds", "0", "--threads", "1"]
    places = ["--work", tmp_path / "work", "--out", tmp_path / "model", "--teacher", "models"]
    run(sys.executable, "-m", "cshipgen_wb", "train", *options, *places, folder=ROOT)
    pupil, teacher = (load_model(each, "ship") for each in (tmp_path / "model", ROOT / "models"))
    assert pupil.manifest["training"]["teacher"] == teacher.manifest["checksums"]
    brief = cs.Brief(24, 7, 2.8, 3.8, 250, 5)
    (design,) = cs.generate(
        brief, 1, effort="quick", objective="thin_ship", models=tmp_path / "model"
    )
    assert design.ship and design.hydrostatics.volume == pytest.approx(250, rel=0.002)
