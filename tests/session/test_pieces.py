import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translate.markers import markers_match, open_elements, plain
from translate.session.grouper import Backlog
from translate.session.pieces import Draft
from translate.session.scheduler import cut_into_lanes
from translate.session.sizing.gauge import numbered_size
from translate.session.wire import numbered
from translate.tokens import count_tokens
from translate.unit import Unit


def unit(source, opens="", key="k"):
    return Unit(key, "m", source, opens=opens)


@st.composite
def coded_text(draw):
    parts, stack, number = ["Go"], [], 0
    for choice in draw(
        st.lists(
            st.sampled_from([" word", " Mr. Ash", ". ", "。", "港町", ", ", "open", "close", "atom"]),
            max_size=150,
        )
    ):
        number += choice in ("open", "atom")
        if choice == "open":
            stack.append(number)
            parts.append(f"<{number}>")
        elif choice == "close":
            parts.append(f"</{stack.pop()}>" if stack else "")
        else:
            parts.append(f"<{number}/>" if choice == "atom" else choice)
    return "".join([*parts, *(f"</{number}>" for number in reversed(stack))]).strip()


@settings(derandomize=True, max_examples=150, deadline=None)
@given(coded_text(), st.integers(5, 60))
def test_any_unit_splits_into_well_nested_pieces_that_join_to_the_whole(source, budget):
    draft = Draft(unit(source))
    backlog = Backlog(draft.pieces, 16)
    while backlog:
        for piece in backlog.take(budget):
            assert open_elements(piece.text) == []
            piece.target = piece.text
    joined = draft.joined("")
    assert markers_match(source, joined)
    assert joined.replace(" ", "") == source.replace(" ", "")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        coded_text().filter(bool) | st.sampled_from(["1851", "“Yes!”", "皇帝", "[a]"]), min_size=1, max_size=8
    )
)
def test_the_size_of_numbered_lines_is_at_most_the_sum_of_their_pieces(sources):
    group = [Draft(unit(source)).pieces[0] for source in sources]
    lines = numbered(enumerate(sources, 1)) + "\n"
    exact = sum(map(count_tokens, lines.splitlines(keepends=True)))
    assert exact <= numbered_size(group) <= exact + 2 * len(group)  # A line break may merge with a full stop.


@pytest.mark.parametrize(
    ("text", "head"),
    [
        (
            "It was late when they came to Mr. Starbuck at last. He woke.",
            "It was late when they came to Mr. Starbuck at last.",
        ),
        ("“Is anyone there at all?” Nobody answered him that night.", "“Is anyone there at all?”"),
        (
            "「港へ行こうと彼は言った。」誰も答えなかったので彼は一人で歩いた。",
            "「港へ行こうと彼は言った。」",
        ),
        ("a line of verse with no stop<1/>and then another after it", "a line of verse with no stop<1/>"),
    ],
)
def test_a_piece_is_cut_at_the_best_boundary(text, head):
    assert Draft(unit(text)).pieces[0].halve()[0].text == head


@pytest.mark.parametrize(("before", "sizes"), [(13, [13, 3]), (11, [16])])
def test_a_group_closes_at_a_break_once_three_quarters_full(before, sizes):
    units = [unit("word " * 99 + "end", "scene" if n == before else "") for n in range(16)]
    backlog = Backlog((Draft(each).pieces[0] for each in units), 16)
    assert [len(backlog.take(1600)) for _ in sizes] == sizes


def test_lanes_are_even_in_one_file_and_start_at_a_chapter_that_is_near():
    units = [unit("word " * (10 + n % 50), "chapter" if n == 503 else "", key=str(n)) for n in range(1000)]
    lanes = cut_into_lanes(units, 8, set())
    sizes = [sum(len(plain(each.source)) for each in lane) for lane in lanes]
    assert [each for lane in lanes for each in lane] == units
    assert max(sizes) < 1.03 * sum(sizes) / 8
    assert cut_into_lanes(units, 2, set())[1][0].opens == "chapter"
    assert len(cut_into_lanes(units[:5], 8, set())) == 1
