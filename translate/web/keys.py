"""Keys live in this process's memory, and on request in the system's keyring. Nowhere else."""

import os
from contextlib import suppress
from typing import Literal

from translate import RouteOptions
from translate.web.settings import OWN_ROUTES, SERVICES, Setup
from translate.web.shelf import Shelf

KeyState = Literal["remembered", "held", "environment", "missing", "none"]

_KEYRING_NAME = "seamline"


class Keys:
    """The shelf notes which endpoints took a key, so that a keyring is unlocked only when it holds one."""

    def __init__(self, shelf: Shelf, given: RouteOptions) -> None:
        self._shelf = shelf
        self._held = {Setup.of(given).endpoint: given.key} if given.key else {}
        self._given = Setup.of(given).endpoint

    def get(self, setup: Setup) -> str | None:
        endpoint = setup.endpoint
        if endpoint not in self._held and self._shelf.records().keys.get(endpoint) == "remembered":
            import keyring

            self._held[endpoint] = ""  # A locked keyring asks for its password once, not for every page.
            with suppress(keyring.errors.KeyringError):
                self._held[endpoint] = keyring.get_password(_KEYRING_NAME, endpoint) or ""
        return self._held.get(endpoint) or None

    def state(self, setup: Setup) -> KeyState:
        noted, service = self._shelf.records().keys.get(setup.endpoint), SERVICES.get(setup.provider)
        if setup.provider in OWN_ROUTES:
            return "none"
        if self.get(setup):
            return "remembered" if noted == "remembered" else "held"
        takes_variable = not setup.api_base or setup.endpoint == self._given
        if takes_variable and os.environ.get(service.key_variable if service else "OPENAI_API_KEY"):
            return "environment"
        return "missing" if noted or (service and service.is_hosted) else "none"

    def keep(self, setup: Setup, typed: str, *, remember: bool) -> bool:
        """False if it was to be remembered, and the keyring would not take it."""
        key, noted = typed or self.get(setup), self._shelf.records().keys.get(setup.endpoint)
        if not key or (not typed and remember == (noted == "remembered")):
            return True
        self._held[setup.endpoint] = key
        if noted == "remembered" and not remember:
            _forget(setup.endpoint)
        is_remembered = remember and _remember(setup.endpoint, key)
        with self._shelf.changing() as records:
            records.keys[setup.endpoint] = "remembered" if is_remembered else "typed"
        return is_remembered == remember

    def forget(self, setup: Setup) -> None:
        self._held.pop(setup.endpoint, None)
        with self._shelf.changing() as records:
            if records.keys.pop(setup.endpoint, None) == "remembered":
                _forget(setup.endpoint)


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
