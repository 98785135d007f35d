"""Keys live in this process's memory, and on request in the system's keyring. Nowhere else."""

import os
from contextlib import suppress
from typing import Literal

from translate import RouteOptions
from translate.web.settings import SERVICES, Setup
from translate.web.shelf import Shelf

KeyState = Literal["remembered", "held", "environment", "missing", "none"]

_KEYRING_NAME = "seamline"


class Keys:
    """The shelf notes whose key is remembered, so that a keyring is unlocked only when it holds one."""

    def __init__(self, shelf: Shelf, given: RouteOptions) -> None:
        self._shelf = shelf
        self._given = Setup.of(given).endpoint
        self._held = {self._given: given.key} if given.key else {}

    def get(self, setup: Setup) -> str | None:
        endpoint = setup.endpoint
        if endpoint not in self._held and self._is_remembered(setup):
            import keyring

            self._held[endpoint] = ""  # A locked keyring asks for its password once, not for every page.
            with suppress(keyring.errors.KeyringError):
                self._held[endpoint] = keyring.get_password(_KEYRING_NAME, endpoint) or ""
        return self._held.get(endpoint) or None

    def state(self, setup: Setup) -> KeyState:
        """A key is `missing` where a vendor surely wants one. Any other service is tried with `none`."""
        service = SERVICES.get(setup.provider)
        if self.get(setup):
            return "remembered" if self._is_remembered(setup) else "held"
        takes_variable = not setup.api_base or setup.endpoint == self._given
        if takes_variable and os.environ.get(service.key_variable if service else "OPENAI_API_KEY"):
            return "environment"
        return "missing" if service and service.is_hosted else "none"

    def keep(self, setup: Setup, typed: str, *, remember: bool) -> bool:
        """False if it was to be remembered, and the keyring would not take it."""
        key = typed or self.get(setup)
        if not key or (not typed and remember == self._is_remembered(setup)):
            return True
        self.forget(setup)
        self._held[setup.endpoint] = key
        if is_remembered := remember and _remember(setup.endpoint, key):
            with self._shelf.changing() as records:
                records.in_keyring.add(setup.endpoint)
        return is_remembered == remember

    def forget(self, setup: Setup) -> None:
        self._held.pop(setup.endpoint, None)
        if self._is_remembered(setup):
            _forget(setup.endpoint)
            with self._shelf.changing() as records:
                records.in_keyring.discard(setup.endpoint)

    def _is_remembered(self, setup: Setup) -> bool:
        return setup.endpoint in self._shelf.records().in_keyring


def _remember(endpoint: str, key: str) -> bool:
    import keyring

    try:
        keyring.set_password(_KEYRING_NAME, endpoint, key)
    except keyring.errors.KeyringError:
        return False
    return True


def _forget(endpoint: str) -> None:
    import keyring

    with suppress(keyring.errors.KeyringError):
        keyring.delete_password(_KEYRING_NAME, endpoint)
