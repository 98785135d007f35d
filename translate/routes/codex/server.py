"""The `codex app-server` process, with every tool taken away: a book's text is untrusted."""

import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from codex_cli_bin import bundled_codex_path  # type: ignore[import-untyped]
from openai_codex.client import CodexClient, CodexConfig
from pydantic import BaseModel, RootModel

from translate.errors import AccessError
from translate.routes.child import run_until_closed
from translate.routes.response import count_at, dig, list_at, text_at

_FEATURES_OFF = """
    apps browser_use code_mode code_mode_only computer_use context_management current_time_reminder
    deferred_executor enable_fanout goals hooks image_generation incremental_tools memories multi_agent
    multi_agent_v2 plugins request_permissions_tool shell_snapshot shell_tool skill_mcp_dependency_install
    skill_search sleep_tool standalone_web_search token_budget tool_suggest unbounded_connection_retries
    unified_exec view_image
"""
_SETTINGS = {
    **{f"features.{feature}": False for feature in _FEATURES_OFF.split()},
    "include_apps_instructions": False,
    "include_collaboration_mode_instructions": False,
    "include_environment_context": False,
    "include_permissions_instructions": False,
    "notify": [],
    "orchestrator.skills.enabled": False,
    "project_doc_max_bytes": 0,
    "skills.bundled.enabled": False,
    "skills.include_instructions": False,
    "tools.experimental_request_user_input.enabled": False,
    "tools.update_plan.enabled": False,
    "web_search": "disabled",
}
# A model's entry in the catalogue grants tools whatever the settings say: JavaScript, sub-agents, patches.
_ENTRY_WITHOUT_TOOLS: dict[str, object] = {
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
    "multi_agent_version": None,
    "shell_type": "disabled",
    "supports_search_tool": False,
    "tool_mode": None,
    # The default is the fast tier, which drains a plan sooner.
    "default_service_tier": None,
}
_CATALOGUE_TIMEOUT = 30


def read_catalogue(environment: dict[str, str], closed: threading.Event) -> list[Any]:
    command = [str(bundled_codex_path()), "debug", "models"]
    try:
        result = run_until_closed(command, closed, environment=environment, timeout=_CATALOGUE_TIMEOUT)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise AccessError(f"Codex does not start: {error}") from None
    if result.returncode:
        raise AccessError(f"Codex does not start: {result.stderr.decode(errors='replace')}")
    return list_at(json.loads(result.stdout), "models")


def window_in(catalogue: list[Any], model: str) -> int | None:
    entry = next((entry for entry in catalogue if dig(entry, "slug") == model), None)
    percent = count_at(entry, "effective_context_window_percent") or 100
    return count_at(entry, "context_window") * percent // 100 or None


def preamble() -> str:
    """What Codex still puts before a conversation: the user's own AGENTS.md, which has no switch."""
    home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
    for name in ("AGENTS.override.md", "AGENTS.md"):
        with suppress(OSError):
            if text := (home / name).read_text("utf-8", "replace").strip():
                return f"# AGENTS.md instructions\n\n<INSTRUCTIONS>\n{text}\n</INSTRUCTIONS>"
    return ""


def deny(method: str, params: object) -> dict[str, Any]:
    """The SDK's own handler accepts commands and file changes."""
    if method == "item/permissions/requestApproval":
        return {"permissions": {}}
    if method == "mcpServer/elicitation/request":
        return {"action": "decline"}
    return {"decision": "decline" if method.startswith("item/") else "denied"}


class AppServer:
    def __init__(self, catalogue: list[Any], environment: dict[str, str]) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="seamline-codex-", ignore_cleanup_errors=True)
        models = Path(self._folder.name, "models.json")
        models.write_text(json.dumps({"models": [entry | _ENTRY_WITHOUT_TOOLS for entry in catalogue]}))
        settings = {**_SETTINGS, "model_catalog_json": str(models)}
        overrides = tuple(
            f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in settings.items()
        )
        config = CodexConfig(config_overrides=overrides, cwd=self._folder.name, env=environment)
        self._sdk = CodexClient(config, approval_handler=deny)
        self._sdk.start()

    def greet(self) -> None:
        self._sdk.initialize()
        account = self._call("account/read")
        if dig(account, "requiresOpenaiAuth") and not dig(account, "account"):
            raise AccessError(f"Codex is not signed in. Run: {bundled_codex_path()} login")

    def start_thread(self, model: str, instructions: str, history: list[dict[str, object]]) -> str:
        started = self._call(
            "thread/start",
            model=model,
            baseInstructions=instructions,
            developerInstructions="",
            ephemeral=True,
            sandbox="read-only",
            approvalPolicy="never",
            environments=[],
            dynamicTools=[],
            config=self._additions_off(),
        )
        thread = text_at(started, "thread", "id")
        if history:
            self._call("thread/inject_items", threadId=thread, items=history)
        return thread

    def run_turn(self, thread: str, text: str, effort: str | None) -> Iterator[tuple[str, object]]:
        """The turn's events by method, up to `turn/completed`."""
        turn = self._sdk.turn_start(thread, text, {"effort": effort}).turn.id
        method = ""
        try:
            while method != "turn/completed":
                event = self._sdk.next_turn_notification(turn)
                method, payload = event.method, event.payload
                if not isinstance(payload, BaseModel):
                    yield method, payload.params
                elif not method.lower().endswith("delta"):
                    yield method, payload.model_dump(mode="json", by_alias=True)
        finally:
            self._sdk.unregister_turn_notifications(turn)

    def end_thread(self, thread: str) -> None:
        self._call("thread/unsubscribe", threadId=thread)

    def close(self) -> None:
        self._sdk.close()
        self._folder.cleanup()

    def _additions_off(self) -> dict[str, object]:
        """The user's MCP servers and skills go off one by one. A `$name` in a book would call up a skill."""
        servers = dig(self._call("config/read"), "config", "mcp_servers")
        skills = list_at(self._call("skills/list"), "data", 0, "skills")
        return {
            "mcp_servers": {name: {"enabled": False} for name in servers}
            if isinstance(servers, dict)
            else {},
            "skills.config": [{"path": dig(skill, "path"), "enabled": False} for skill in skills],
        }

    def _call(self, method: str, **params: Any) -> object:
        # The typed calls lack some fields, `environments` among them.
        return self._sdk.request(method, params, response_model=RootModel[Any]).root
