"""A network namespace that has loopback only. The Codex binary runs nowhere else."""

import os
import socket
import subprocess

_MARK = "SEAMLINE_IN_NAMESPACE"
_ENTER = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def is_inside():
    return _MARK in os.environ and [name for _, name in socket.if_nameindex()] == ["lo"]


def can_be_made():
    try:
        return subprocess.run([*_ENTER, "true"], capture_output=True).returncode == 0
    except OSError:
        return False


def run_inside(*command):
    # A proxy of the outer machine does not exist in there.
    environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    return subprocess.run(
        [*_ENTER, *command], env={**environment, _MARK: "1"}, capture_output=True, text=True, timeout=900
    )
