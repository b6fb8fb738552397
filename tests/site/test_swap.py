"""Putting a site in place keeps the folder, and loses nothing when it fails."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from m11.site.publish import built_files, swap

KILLED = """
import pathlib, psutil, sys
from m11.site.publish import swap
with swap.replacing(pathlib.Path(sys.argv[1])):
    psutil.Process().kill()
"""
# It says when it has to wait.
SECOND = """
import pathlib, sys, time
from m11.site.publish import built_files, swap
sleep = time.sleep
time.sleep = lambda seconds: (print("waiting", flush=True), sleep(seconds))
with swap.replacing(pathlib.Path(sys.argv[1])) as fresh:
    (fresh / "second.html").touch()
    built_files.write(fresh, set())
"""


def publish(destination, *names, size=1):
    with swap.replacing(destination) as fresh:
        for name in names:
            (fresh / name).parent.mkdir(exist_ok=True)
            (fresh / name).write_bytes(b"x" * size)
        built_files.write(fresh, set())


def names(folder):
    return {path.name for path in folder.iterdir()} - {".m11-build.txt"}


@pytest.fixture
def out(tmp_path):
    publish(tmp_path / "site é", "old.html", "a/index.html")
    return tmp_path / "site é"


@pytest.fixture
def small_disk(tmp_path):
    """A real mount point of 64 KB, where the system lets this user make one."""
    command = ["mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("this user cannot mount a disk")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_the_folder_itself_stays_with_its_mode(out):
    out.chmod(0o750)
    before = out.stat()
    publish(out, "new.html")
    assert (out.stat().st_ino, out.stat().st_mode) == (before.st_ino, before.st_mode)
    assert (names(out), names(out.parent)) == ({"new.html"}, {out.name})


def test_mount_point_is_filled_replaced_and_kept_when_full(small_disk):
    (small_disk / "lost+found").mkdir()
    publish(small_disk, "old.html")
    publish(small_disk, "new.html")
    with pytest.raises(swap.PublishError, match="est plein"):
        publish(small_disk, "big.html", size=100_000)
    assert names(small_disk) == {"lost+found", "new.html"}


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EDQUOT])
def test_full_disk_is_named_and_no_source_file_is_blamed(out, number):
    with pytest.raises(swap.PublishError, match="est plein") as caught, swap.replacing(out):
        raise OSError(number, os.strerror(number), "docs/icon.svg")
    assert "icon.svg" not in str(caught.value)
    assert names(out) == {"old.html", "a"}


def test_site_of_the_first_release_is_replaced(tmp_path):
    (tmp_path / "cours").mkdir()
    (tmp_path / "cours/index.html").touch()
    (tmp_path / "404.html").touch()
    (tmp_path / ".m11-build.txt").write_bytes(b"404.html\ncours/index.html")
    publish(tmp_path, "new.html")
    assert names(tmp_path) == {"new.html"}


@pytest.mark.parametrize("failing", range(5))
def test_a_move_that_fails_puts_everything_back(out, monkeypatch, failing):
    rename, turns = Path.rename, iter(range(99))

    def locked(source, target):
        if next(turns) == failing:
            raise PermissionError(errno.EACCES, "Permission denied", str(source))
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", locked)
    with pytest.raises(swap.PublishError, match="accès impossible"):
        publish(out, "new.html")
    assert names(out) == {"old.html", "a"}
    assert not list(built_files.foreign_files(out))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_build_cleanly_but_never_the_swap(out, monkeypatch, request, number):
    handler = signal.signal(number, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(number, handler))
    for destination in (out, out.parent / "new" / "site"):
        with pytest.raises(KeyboardInterrupt), swap.replacing(destination):
            signal.raise_signal(number)
    assert (names(out), names(out.parent)) == ({"old.html", "a"}, {out.name})

    rename = Path.rename
    monkeypatch.setattr(Path, "rename", lambda *paths: signal.raise_signal(number) or rename(*paths))
    publish(out, "new.html")
    assert names(out) == {"new.html"}


@pytest.mark.parametrize("name", ["site é", "neuf"])
def test_work_of_a_killed_build_is_swept_even_by_a_build_that_fails(out, run, name):
    run("-c", KILLED, out.with_name(name))
    (out.parent / ".m11-work-0123456789abcdef/fresh").mkdir(parents=True)  # older builds took no lock
    assert len(list(out.parent.rglob("fresh"))) == 2
    with pytest.raises(KeyboardInterrupt), swap.replacing(out):
        raise KeyboardInterrupt
    assert not list(out.parent.rglob(".m11-work-*"))


@pytest.mark.parametrize(("first", "second"), [("site é", "site é"), ("neuf", "neuf"), ("neuf", "autre")])
def test_a_build_under_way_is_left_alone(out, first, second):
    with swap.replacing(out.with_name(first)) as fresh:
        (fresh / "slow.html").touch()
        publish(out.with_name(second), "new.html")
    assert names(out.with_name(first)) == {"slow.html"}
    assert not list(out.parent.rglob(".m11-work-*"))


@pytest.mark.parametrize("name", ["site é", "neuf"])
def test_two_builds_into_one_folder_take_turns(out, monkeypatch, name):
    rename, destination, started = Path.rename, out.with_name(name), []

    def overtaken(source, target):
        if not started:
            command = [sys.executable, "-c", SECOND, destination]
            started.append(subprocess.Popen(command, stdout=subprocess.PIPE))
            started[0].stdout.readline()  # until it waits, or ends
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", overtaken)
    try:
        publish(destination, "first.html")
    finally:
        started[0].communicate()
    assert (started[0].returncode, names(destination)) == (0, {"second.html"})
    assert not list(built_files.foreign_files(destination))


def test_file_saved_there_during_the_build_is_kept(out):
    with pytest.raises(swap.PublishError, match="notes"), swap.replacing(out):
        (out / "notes.txt").touch()
    assert names(out) == {"old.html", "a", "notes.txt"}
