"""A stand-in for the system's keyring, which outlives a server."""

import json
from pathlib import Path

from keyring.backend import KeyringBackend


class Keyring(KeyringBackend):
    priority = 1

    @property
    def _file(self):
        return Path.home() / "keyring.json"

    def _all(self):
        return json.loads(self._file.read_text()) if self._file.exists() else {}

    def get_password(self, service, username):
        return self._all().get(f"{service} {username}")

    def set_password(self, service, username, password):
        self._file.write_text(json.dumps(self._all() | {f"{service} {username}": password}))

    def delete_password(self, service, username):
        self._file.write_text(
            json.dumps({k: v for k, v in self._all().items() if k != f"{service} {username}"})
        )
