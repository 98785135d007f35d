"""Groups of flags that several commands share."""

import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from translate import InputError, Options, Output, Prices, RouteOptions
from translate.cli.instructions import read_instructions

Book = Annotated[Path, typer.Argument(help="The source book.", show_default=False)]
StoredLanguage = Annotated[
    str | None, typer.Option("--language", help="Needed only if the book has several translations.")
]
TargetLanguage = Annotated[
    str, typer.Option("--language", help="The target: a tag (zh-hans) or a name (French).")
]
Glossary = Annotated[
    Path | None,
    typer.Option("--glossary", "--terminology", help="Your own renderings, which beat the name table."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Quiet = Annotated[bool, typer.Option("--quiet", help="Show no progress.")]

_model = partial(typer.Option, rich_help_panel="Model")
_context = partial(typer.Option, rich_help_panel="Context")
_guard = partial(typer.Option, rich_help_panel="Guard")
_cost = partial(typer.Option, rich_help_panel="Cost and speed")
_text = partial(typer.Option, rich_help_panel="What to translate")
_edition = partial(typer.Option, rich_help_panel="Edition")


@dataclass
class RouteFlags:
    model: Annotated[
        str | None, _model("--model", "-m", help="As the endpoint names it, or a Hugging Face id or folder.")
    ] = None
    provider: Annotated[
        str | None, _model("--provider", help="A preset, such as deepseek, gemini or ollama.")
    ] = None
    api_base: Annotated[
        str | None, _model("--api_base", help="The address of an OpenAI-compatible endpoint.")
    ] = None
    key: Annotated[
        str | None,
        _model("--key", "--api_key", help="By default the provider's variable, such as OPENAI_API_KEY."),
    ] = None
    api_format: Annotated[str | None, _model("--api_format", help="openai, anthropic, codex or local.")] = (
        None
    )
    prompt_format: Annotated[
        str | None,
        _model(
            "--prompt-format", help="chat, index-translate or hy-mt. By default the model's name chooses."
        ),
    ] = None
    temperature: Annotated[float | None, _model("--temperature", help="By default the model's own.")] = None
    thinking: Annotated[
        bool | None, _model("--thinking/--no-thinking", help="By default off, where the preset knows how.")
    ] = None
    service_tier: Annotated[
        str | None, _cost("--service-tier", help="flex: slower, at half price, where the vendor sells it.")
    ] = None
    timeout: Annotated[float | None, _model("--timeout", help="Seconds for one request.")] = None
    proxy: Annotated[str | None, _model("--proxy", "-p", help="The address of a proxy.")] = None
    extra_body: Annotated[
        str | None, _model("--extra_body", help="A JSON object of fields for every request.")
    ] = None
    extra_headers: Annotated[str | None, _model("--extra_headers", help="A JSON object of HTTP headers.")] = (
        None
    )
    config: Annotated[Path | None, _model("--config", help="A TOML file of defaults for these flags.")] = None

    def route(self) -> RouteOptions:
        given = {name: value for name, value in vars(self).items() if name != "config"}
        headers = _json_object("--extra_headers", self.extra_headers)
        given["extra_headers"] = {name: str(value) for name, value in headers.items()}
        given["extra_body"] = _json_object("--extra_body", self.extra_body)
        return RouteOptions(**given)


@dataclass
class RunFlags:
    context: Annotated[
        Literal["session", "none"],
        _context("--use_context", help="One rolling conversation, or each group alone."),
    ] = "session"
    compact_at: Annotated[
        int, _context("--context-compact-at", help="No request's messages exceed this. At least 1500.")
    ] = Options.compact_at
    max_units: Annotated[int, _context("--max-batch-units", help="The most units in a request.")] = (
        Options.max_units
    )
    group_tokens: Annotated[
        int, _context("--accumulated_num", help="The most source tokens in a request.")
    ] = Options.group_tokens
    name_table: Annotated[
        Literal["on", "off"], _context("--glossary-auto", help="Whether to keep a name table.")
    ] = "on"
    name_script: Annotated[
        Literal["keep", "target"] | None,
        _context("--name-script", help="Keep names in the source's letters, or write them in the target's."),
    ] = None
    prompt: Annotated[
        str | None, _context("--prompt", help="Standing instructions and style: the text, or a file.")
    ] = None
    check_meaning: Annotated[
        bool, _guard("--check-meaning", help="Have a small local model compare each line with its source.")
    ] = False
    context_window: Annotated[
        int | None, _guard("--context-window", help="The model's limit, where it cannot be learnt.")
    ] = None
    hard_threshold: Annotated[
        int | None, _guard("--threshold-tokens", help="The hard threshold. By default 75% of the window.")
    ] = None
    soft_threshold: Annotated[
        int | None,
        _guard("--soft-threshold-tokens", help="The soft threshold. By default 45% of the window."),
    ] = None
    overhead: Annotated[
        int | None,
        _guard(
            "--system-overhead-tokens",
            envvar="SEAMLINE_SYSTEM_OVERHEAD_TOKENS",
            help="What the endpoint adds unseen. By default measured.",
        ),
    ] = None
    receipt_cap: Annotated[
        int | None, _guard("--receipt-tokens", help="Raw text above this stays behind a handle.")
    ] = None
    lanes: Annotated[
        str,
        _cost(
            "--parallel-workers",
            metavar="N|auto",
            help="How many parts of the book are translated at once. auto: as many as the endpoint serves.",
        ),
    ] = "1"
    rpm: Annotated[float | None, _cost("--rpm", help="The most requests a minute.")] = None
    tpm: Annotated[int | None, _cost("--tpm", help="The most tokens a minute, in and out.")] = None
    max_cost: Annotated[
        float | None, _cost("--max-cost", help="Stop before this run passes so many US dollars.")
    ] = None
    price_input: Annotated[
        float | None, _cost("--price-input", help="US dollars a million tokens, in place of the price table.")
    ] = None
    price_output: Annotated[float | None, _cost("--price-output", help="The same, for output.")] = None
    price_cached: Annotated[
        float | None, _cost("--price-cached", help="The same, for reading the cache.")
    ] = None
    price_cache_write: Annotated[
        float | None, _cost("--price-cache-write", help="The same, for writing it.")
    ] = None

    def options(self, language: str | None, **more: Any) -> Options:
        given = dict(vars(self))
        prices = {
            name.removeprefix("price_"): given.pop(name) for name in list(given) if name.startswith("price_")
        }
        if any(price is not None for price in prices.values()):
            if prices["input"] is None or prices["output"] is None:
                raise InputError("Give both --price-input and --price-output.")
            given["prices"] = Prices(**prices)
        given["instructions"] = given.pop("prompt") and read_instructions(self.prompt or "", language)
        if self.group_tokens == 1:  # The peer's way to say: one paragraph a request.
            given |= {"group_tokens": Options.group_tokens, "max_units": 1}
        given["name_table"] = self.name_table == "on"
        try:
            given["lanes"] = int(self.lanes)
        except ValueError:
            given["lanes"] = self.lanes.strip().lower()
        return Options(**given, **more)


@dataclass
class TextFlags:
    only_files: Annotated[str, _text("--only_filelist", help="Only these chapter files, between commas.")] = (
        ""
    )
    exclude_files: Annotated[str, _text("--exclude_filelist", help="All but these chapter files.")] = ""
    exclude_tags: Annotated[
        str, _text("--exclude-translate-tags", help="Leave these elements alone, as in sup,aside.")
    ] = ""

    code: Annotated[
        Literal["auto", "translate", "keep"],
        _text("--code", help="Text in pre and code. By default prose is translated and listings are not."),
    ] = "auto"
    encoding: Annotated[
        str | None, _text("--encoding", help="A text file's, such as gb18030. By default detected.")
    ] = None

    def selection(self) -> dict[str, Any]:
        lists = ("only_files", "exclude_files", "exclude_tags")
        return vars(self) | {name: split_list(getattr(self, name)) for name in lists}


@dataclass
class TrialFlags:
    source_language: Annotated[str | None, _text("--source_lang", help="By default the book's own.")] = None
    chapters: Annotated[str, _text("--chapters", help="By the numbers that `inspect` prints: 1-50,53.")] = ""
    sample: Annotated[bool, _text("--sample", help="Only the first page or so of the story.")] = False
    test: Annotated[bool, _text("--test", help="Only the first units. The full run reuses them.")] = False
    test_num: Annotated[
        int | None, _text("--test_num", help="How many units --test takes. By default 10.")
    ] = None

    def scope(self) -> dict[str, Any]:
        first_units = 10 if self.test and self.test_num is None else self.test_num
        return {
            "source_language": self.source_language,
            "chapters": self.chapters,
            "sample": self.sample,
            "first_units": first_units,
        }


@dataclass
class OutputFlags:
    single: Annotated[
        bool,
        _edition("--single_translate/--bilingual", help="The translation alone, instead of both languages."),
    ] = False
    path: Annotated[
        Path | None, _edition("--output", "-o", help="The file to write, or a folder for it.")
    ] = None
    style: Annotated[
        str, _edition("--translation_style", help="CSS for the translation in a bilingual book.")
    ] = ""
    color: Annotated[str, _edition("--translation_color", help="Its colour.")] = ""
    direction: Annotated[
        Literal["auto", "ltr", "rtl", "vertical"],
        _edition("--direction", help="By default as suits the language."),
    ] = "auto"
    typography: Annotated[
        bool,
        _edition(
            "--typography/--no-typography", help="Set quotation marks and punctuation as the language does."
        ),
    ] = True
    title: Annotated[str | None, _edition("--title", help="In place of the model's translation of it.")] = (
        None
    )
    translator: Annotated[str | None, _edition("--translator", help="A name for the metadata.")] = None
    identifier: Annotated[
        str | None, _edition("--identifier", help="The edition's own, such as its ISBN.")
    ] = None
    cover: Annotated[str | None, _edition("--cover", help="A JPEG, PNG or GIF file.")] = None
    credit: Annotated[
        str | None, _edition("--credit", help="In place of the note that a machine translated the book.")
    ] = None

    def output(self) -> Output:
        return Output(
            bilingual=not self.single,
            path=self.path,
            style=self.style,
            color=self.color,
            direction=self.direction,
            typography=self.typography,
            title=self.title,
            translator=self.translator,
            identifier=self.identifier,
            cover=self.cover,
            credit=self.credit,
        )


def split_list(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.replace("，", ",").split(","))))


def _json_object(flag: str, text: str | None) -> dict[str, object]:
    try:
        value = json.loads(text or "{}")
    except ValueError as error:
        raise InputError(f"{flag} is not valid JSON: {error}.") from None
    if not isinstance(value, dict):
        raise InputError(f"{flag} must be a JSON object, in braces.")
    return value
