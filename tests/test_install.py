import sys
import sysconfig
import venv


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_installed_wheel_builds_the_same_site_in_a_hostile_setting(root, site, tmp_path, run):
    """No checkout, accents and spaces, LANG=C, CRLF and BOM, no asserts, two BLAS threads."""
    home = tmp_path / "mon été"
    venv.create(home / "env")
    paths = sysconfig.get_paths("venv", vars={"base": home / "env", "platbase": home / "env"})
    python, packages = home / paths["scripts"] / "python", home / paths["purelib"]
    # The dependencies are borrowed from this environment, so the test needs no network.
    (packages / "borrowed").symlink_to(sysconfig.get_path("purelib"))
    (packages / "borrowed.pth").write_text("borrowed\n")
    (home / "env/share").symlink_to(f"{sys.prefix}/share")
    assert run("-m", "build", "--wheel", "--no-isolation", "-o", home, root).returncode == 0
    installed = run(
        "-m", "pip", "install", "-I", "--no-deps", "--no-index", *home.glob("*.whl"), python=python
    )
    assert installed.returncode == 0, installed.stderr
    docs = packages / "m11/sources/docs"
    for page in [*docs.rglob("*.md"), docs / "pratique/tp.py", docs / "reference/adresses.txt"]:
        page.write_bytes(b"\xef\xbb\xbf" + page.read_bytes().replace(b"\n", b"\r\n"))

    setting = {
        "LANG": "C",
        "LC_ALL": "C",
        "PYTHONOPTIMIZE": "1",
        "OPENBLAS_NUM_THREADS": "2",
        "OMP_NUM_THREADS": "2",
    }
    done = run(python.with_name("m11"), "build", "-d", "mon site", python=python, cwd=home, **setting)
    assert done.returncode == 0, done.stderr
    assert str(packages) in run("-c", "import m11; print(m11.__file__)", python=python, cwd=home).stdout
    built, reference = files(home / "mon site"), files(site)
    assert built.keys() == reference.keys()
    assert [name for name in built if built[name] != reference[name] and name.suffix != ".gz"] == []
