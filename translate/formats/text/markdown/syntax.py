"""The Markdown that is read: CommonMark, with what GitHub and Pandoc add, and each token's own spelling."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

NESTING = 100
"""The parser passes over whatever lies deeper."""

_Rule = Callable[[StateInline, bool], bool]

# A template's tags, a heading's attributes, a wiki link, an alert's kind, a task's box.
_VERBATIM = re.compile(
    r"\{\{.{0,300}?\}\}|\{%.{0,300}?%\}|\{[#.:][^{}\n]{0,200}\}"
    r"|\[\[[^\[\]\n]{1,200}\]\]|\[![A-Za-z]+\]|\A\[[ xX]\](?= )"
)


def markdown_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": NESTING, "store_labels": True})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.inline.ruler.before("link", "verbatim", _verbatim)
    for name, rule in (("backticks", rules_inline.backtick), ("autolink", rules_inline.autolink)):
        parser.inline.ruler.at(name, _keeping_source(rule))
    parser.inline.ruler.at("link", _keeping_target(rules_inline.link, opening="["))
    parser.inline.ruler.at("image", _keeping_target(rules_inline.image, opening="!["))
    return parser


def html_parser() -> MarkdownIt:
    """For the text in a block of HTML, where only tags and entities are markup."""
    return MarkdownIt("zero", {"html": True}).enable(["html_inline", "entity"])


def _verbatim(state: StateInline, silent: bool) -> bool:
    found = _VERBATIM.match(state.src, state.pos, state.posMax)
    if found is None or state.src.startswith("(", found.end()):
        return False
    if not silent:
        state.push("verbatim", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _keeping_source(rule: _Rule) -> _Rule:
    def keeping(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        matches = rule(state, silent)
        if matches and len(state.tokens) > count:
            state.tokens[-1].meta["source"] = state.src[start : state.pos]
        return matches

    return keeping


def _keeping_target(rule: _Rule, opening: str) -> _Rule:
    """Note what follows a link's words. `[words]` gets its label spelt out, since the words will change."""

    def keeping(state: StateInline, silent: bool) -> bool:
        bracket = state.pos + len(opening) - 1
        matches = rule(state, silent)
        if matches and not silent:
            end = state.md.helpers.parseLinkLabel(state, bracket)
            target = state.src[end : state.pos]
            label = state.src[bracket + 1 : end]
            state.tokens[-1].meta["target"] = f"][{label}]" if target in ("]", "][]") else target
        return matches

    return keeping
