"""Command lines that were written for bilingual_book_maker."""

from translate import InputError
from translate.cli.terminal import warn

_ADVICE = [
    (
        "--translate-tags --allow_navigable_strings --plan-classify --plan-min-coverage --classify-model "
        "--classify-base-url --classify-key --classify-min-confidence",
        "Leave it out, since all text is translated; use --exclude-translate-tags to leave elements alone.",
    ),
    ("--plan-dry-run", "Use `translate inspect BOOK` or `translate forecast BOOK` instead."),
    (
        "--batch_size --block_size --poetry-group-size --sentence_mode",
        "Use --max-batch-units or --accumulated_num instead.",
    ),
    ("--retranslate", "Use `translate redo BOOK --chapter FILE` instead."),
    ("--context_paragraph_limit", "Use --context-compact-at instead."),
    ("--no-context-compact", "Use --use_context none for no handoffs, or leave it out."),
    ("--model_list --ollama_model --deployment_id", "Use --model instead; a run can resume with another."),
    ("--openai_key --claude_key --gemini_key --groq_key --xai_key --qwen_key", "Use --key instead."),
    (
        "--batch --batch-use",
        "A batch cannot carry a conversation. Use --service-tier flex for its price.",
    ),
    ("--interval", "Leave it out, since rate limits are waited out; use --parallel-workers to set the pace."),
    (
        "--no_disclosure --translation-metadata",
        "Use --credit instead. The note is in the book's metadata, and no page is added.",
    ),
    (
        "--pdf_layout --to-epub --pdf-ocr --ocr-replace-layer --no-formula-images --pdf-image-dpi --device "
        "--ocr-lang --ocr-engine --pages --img-model --img-base-url --img-key",
        "Leave it out: a PDF with a text layer becomes an EPUB. Run OCR on a scan, and use that instead.",
    ),
]
_ADVICE_FOR = {flag: advice for flags, advice in _ADVICE for flag in flags.split()}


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
