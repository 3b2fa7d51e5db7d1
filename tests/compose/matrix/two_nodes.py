"""Run inside a network namespace: starts a Ray cluster of two nodes, runs twinyard on it, and kills one in mid-run.

On each node an empty folder covers the user's, so that none can read the suite or write to the run.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

# Given 127.0.0.1, Ray would seek another address of its own, by way of a public one.
HEAD, SECOND = "127.0.0.2", "127.0.0.3"
ADDRESS = f"{HEAD}:6379"
SETTINGS = {
    "RAY_AUTH_MODE": "token",
    "RAY_AUTH_TOKEN": os.urandom(32).hex(),
    "RAY_USAGE_STATS_ENABLED": "0",
    # Even so, a head reports once that statistics are off.
    "RAY_USAGE_STATS_REPORT_URL": "http://127.0.0.1:9/",
    "RAY_health_check_initial_delay_ms": "0",
    "RAY_health_check_period_ms": "1000",
    "RAY_memory_monitor_refresh_ms": "0",
}


def start_node(users_folder, home, address, *options):
    """In a PID namespace, so that the whole node goes at one stroke."""
    home.mkdir()
    (home / "ray_bootstrap_config.yaml").write_text("{}")  # Without it, a head asks cloud metadata where it is.
    ray = [Path(sys.executable).with_name("ray"), "start", "--block", "--disable-usage-stats", *options]
    ray += [f"--node-ip-address={address}", "--num-cpus=1", "--num-gpus=0", "--object-store-memory=80000000"]
    covered = ["sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', users_folder, *ray]
    own = {"HOME": str(home), "TWINYARD_HOME": str(home / "own"), "TWINYARD_CACHE": str(home / "cache")}
    with (home / "log").open("w") as log:
        node = subprocess.Popen(
            ["unshare", "--pid", "--mount-proc", "--kill-child", *covered],
            env={name: os.environ[name] for name in ("PATH", "RAY_TMPDIR")}
            | SETTINGS
            | own
            | {"TMPDIR": str(home), "PYTHONUNBUFFERED": "1"},
            cwd=home,
            stdout=log,
            stderr=log,
        )
    wait_until(lambda: "Ray runtime started" in (home / "log").read_text(), node, home / "log")
    return node


def wait_until(condition, process, log=None):
    while not condition():
        assert process.poll() is None, log and log.read_text()
        time.sleep(0.05)


def main(users_folder, scratch, *arguments):
    users_folder, scratch = Path(users_folder), Path(scratch)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    start_node(users_folder, scratch / "head", HEAD, "--head", "--port=6379", "--include-dashboard=false")
    second = start_node(users_folder, scratch / "second", SECOND, f"--address={ADDRESS}")
    command = [sys.executable, "-m", "twinyard", "run", *arguments, "--ray", ADDRESS, "--out", "on-ray"]
    runner = subprocess.Popen(command, cwd=users_folder, env=os.environ | SETTINGS)
    results = users_folder / "on-ray/results.jsonl"
    wait_until(lambda: results.exists() and results.read_text().count("\n") >= 2, runner)
    second.send_signal(signal.SIGKILL)
    sys.exit(runner.wait())


if __name__ == "__main__":
    main(*sys.argv[1:])
