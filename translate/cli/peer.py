"""Command lines that were written for bilingual_book_maker."""

from translate.cli.terminal import warn
from translate.errors import InputError

_ADVICE = {
    "Leave it out: all text is translated. --exclude-translate-tags leaves elements alone.": (
        "--translate-tags --allow_navigable_strings --plan-classify --plan-min-coverage --classify-model "
        "--classify-base-url --classify-key --classify-min-confidence"
    ),
    "Use `translate inspect BOOK` or `translate forecast BOOK` instead.": "--plan-dry-run",
    "Use --max-batch-units or --accumulated_num instead.": "--batch_size --block_size --poetry-group-size --sentence_mode",
    "Use `translate redo BOOK --chapter FILE` instead.": "--retranslate",
    "Use --context-compact-at instead.": "--context_paragraph_limit",
    "Use --use_context none for no handoffs, or leave it out.": "--no-context-compact",
    "Use --model instead; a run can resume with another.": "--model_list --ollama_model --deployment_id",
    "Use --key instead.": "--openai_key --claude_key --gemini_key --groq_key --xai_key --qwen_key",
    """A batch cannot carry a conversation. Use --extra_body '{"service_tier": "flex"}' for its price.""": "--batch --batch-use",
    "Leave it out: rate limits are waited out. Use --parallel-workers to set the pace.": "--interval",
    "Leave it out: the book's metadata always names the model, and no page is added.": "--no_disclosure --translation-metadata",
    "Seamline reads EPUB only. Convert the file first, and use the EPUB instead.": (
        "--pdf_layout --to-epub --pdf-ocr --ocr-replace-layer --no-formula-images --pdf-image-dpi --device "
        "--ocr-lang --ocr-engine --pages --img-model --img-base-url --img-key"
    ),
}
_ADVICE_FOR = {flag: advice for advice, flags in _ADVICE.items() for flag in flags.split()}


def adapt_peer_flags(arguments: list[str]) -> list[str]:
    """Refuse a flag that has no meaning here, and spell `--use_context` in full."""
    adapted: list[str] = []
    rest = list(arguments)
    while rest:
        flag, _, value = (argument := rest.pop(0)).partition("=")
        if flag in _ADVICE_FOR:
            raise InputError(f"There is no {flag} here. {_ADVICE_FOR[flag]}")
        if flag == "--use_context":
            # What follows a bare flag may be the book, or else is a mode, perhaps misspelt.
            value = value or (rest.pop(0) if rest and rest[0].isalpha() else "window")
            if value == "window":
                warn("--use_context runs a session: one rolling conversation, with a name table.")
            argument = f"{flag}={'session' if value == 'window' else value}"
        adapted.append(argument)
    return adapted
