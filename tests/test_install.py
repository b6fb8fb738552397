import shutil
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_pip_builds_a_wheel_of_the_same_files_as_the_site(root, site, tmp_path, run):
    def held(wheel):
        with ZipFile(wheel) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist() if ".dist-info" not in name}

    assert run("-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, root).returncode == 0
    assert held(*tmp_path.glob("*.whl")) == held(*site.glob("paquet/*+*.whl"))


def test_the_sites_wheel_builds_the_same_site_in_a_hostile_setting(site, tmp_path, run):
    """No checkout, accents and spaces, LANG=C, cp1252, CRLF and BOM, no asserts, two BLAS threads."""
    home = tmp_path / "mon été"
    venv.create(home / "env")
    paths = sysconfig.get_paths("venv", vars={"base": home / "env", "platbase": home / "env"})
    python, packages = home / paths["scripts"] / "python", home / paths["purelib"]
    # The dependencies are borrowed from this environment, so the test needs no network.
    borrow = f"import sys; sys.path.append({sysconfig.get_path('purelib')!a})\n"
    (packages / "borrowed.pth").write_text(borrow, encoding="ascii")
    shutil.copytree(Path(sys.prefix, "share/jupyter"), home / "env/share/jupyter")
    [published] = site.glob("paquet/*+*.whl")
    installed = run("-m", "pip", "install", "-I", "--no-deps", "--no-index", published, python=python)
    assert installed.returncode == 0, installed.stderr
    docs = packages / "m11/sources/docs"
    for page in [*docs.rglob("*.md"), docs / "reference/adresses.txt"]:
        page.write_bytes(b"\xef\xbb\xbf" + page.read_bytes().replace(b"\n", b"\r\n"))

    setting = {
        "LANG": "C",
        "LC_ALL": "C",
        "PYTHONIOENCODING": "cp1252",
        "PYTHONOPTIMIZE": "1",
        "OPENBLAS_NUM_THREADS": "2",
        "OMP_NUM_THREADS": "2",
    }
    done = run("build", "-d", "mon site", python=python.with_name("m11"), cwd=home, **setting)
    assert done.returncode == 0, done.stderr
    assert "mon été" in run("-c", "import m11; print(m11.__file__)", python=python, cwd=home).stdout
    built, reference = files(home / "mon site"), files(site)
    assert built.keys() == reference.keys()
    assert [name for name in built if built[name] != reference[name] and name.suffix != ".gz"] == []
