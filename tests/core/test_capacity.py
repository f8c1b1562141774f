import os
import subprocess
import sys

import pytest

from inv_builder.core import capacity


@pytest.fixture
def machine(saved, tmp_path, monkeypatch):
    """Sixteen cores, and control groups with these files."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(16), raising=False)
    monkeypatch.delenv("PYTHON_CPU_COUNT", raising=False)
    monkeypatch.setattr(capacity, "_ALL_GROUPS", tmp_path)

    def machine(own_groups, files):
        monkeypatch.setattr(capacity, "_OWN_GROUPS", saved(own_groups))
        for name, content in files.items():
            saved(content + "\n", name)

    return machine


@pytest.mark.parametrize(
    ("own_groups", "files", "cores"),
    [
        ("0::/", {"cpu.max": "max 100000"}, 16),
        ("0::/", {"cpu.max": "100000 100000"}, 1),
        ("0::/", {"cpu.max": "50000 100000"}, 1),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("0::/a", {"other/cpu.max": "100000 100000"}, 16),
        ("4:cpu,acct:/host/job", {"cpu,acct/cpu.cfs_quota_us": "200000", "cpu,acct/cpu.cfs_period_us": "100000"}, 2),
        ("4:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_a_containers_quota(own_groups, files, cores, machine):
    machine(own_groups, files)
    assert capacity.count_of_cores() == cores


@pytest.mark.parametrize(("setting", "cores"), [("1", 1), ("default", 16)])
def test_pythons_own_setting(setting, cores, machine, monkeypatch):
    machine("", {})
    monkeypatch.setenv("PYTHON_CPU_COUNT", setting)
    assert capacity.count_of_cores() == cores


@pytest.mark.parametrize(
    ("own_groups", "file"), [("0::/", "memory.max"), ("5:memory:/", "memory/memory.limit_in_bytes")]
)
def test_a_containers_memory(own_groups, file, machine):
    machine(own_groups, {file: "12345"})
    assert capacity.bytes_of_memory() == 12345


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore this limit")
def test_a_shells_limit_on_memory():
    script = "from inv_builder.core import capacity; print(capacity.bytes_of_memory())"
    command = ["sh", "-c", 'ulimit -v 200000; exec "$0" -c "$1"', sys.executable, script]
    assert int(subprocess.check_output(command)) == 200000 * 1024
