import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translate.markers import markers_match, open_elements, plain, without_added
from translate.web.markup import Highlight, as_change, as_html, with_every_marker, with_word

SOURCE, MARKERS = "A <1>white <2>big</2></1> whale<3/> ran.", ("em", "a", "sup")


def test_text_stays_text_and_a_mark_may_cross_an_element():
    shown = as_html("<b>& <1>x</1>y", ["i"], [Highlight(8, 14, "name", '"><')])
    mark = '<mark class="name" title="&#34;&gt;&lt;">'
    assert shown == f'&lt;b&gt;&amp; <em data-marker="1">{mark}x</mark></em>{mark}y</mark>'


def test_a_books_own_tag_never_reaches_the_page():
    assert as_html("</2><1>a<2>b</1><7>c", ["script", "b"]) == (
        '<span data-marker="1">a<strong data-marker="2">b</strong></span><span data-marker="7">c</span>'
    )


@pytest.mark.parametrize(
    ("edit", "stored"),
    [
        ("<3/><2>大</2><1>白</1>鲸", "<3/><2>大</2><1>白</1>鲸"),
        ("白鲸", "白鲸<1></1><2></2><3/>"),
        ("<1>白</1><1>色</1><2>大</2><3/><3/>", "<1>白色</1><2>大</2><3/>"),
        ("<1>白</1>的<1>鲸</1><2>大</2>的<2>鱼</2><3/>", "<1>白</1>的<999001>鲸</999001><2>大</2>的鱼<3/>"),
        ("<1>白<999000/>鲸</1><999000/><2>大</2><3/><9>跑</9>", "<1>白 鲸</1><999000/><2>大</2><3/>跑"),
    ],
)
def test_an_edit_gets_each_of_the_sources_markers_once(edit, stored):
    assert with_every_marker(edit, SOURCE, MARKERS) == stored


numbers = st.sampled_from(["1", "2", "3", "4", "999001"])
edits = st.recursive(
    st.sampled_from(["a", "b", "<999000/>"]) | numbers.map("<{}/>".format),
    lambda inner: (
        st.lists(inner, max_size=3).map("".join) | st.builds("<{0}>{1}</{0}>".format, numbers, inner)
    ),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(edits)
def test_any_edit_can_be_stored_and_keeps_its_words(edit):
    stored = with_every_marker(edit, SOURCE, MARKERS)
    assert markers_match(SOURCE, without_added(stored))
    assert open_elements(stored) == []
    assert plain(stored).replace(" ", "") == plain(edit).replace(" ", "")


def test_an_excerpt_is_of_whole_words_around_the_name():
    shown = with_word(f"{'seventeen ' * 20}<AHAB>{' seventeen' * 20}", "Ahab")
    assert shown == f'…{"seventeen " * 6}&lt;<mark class="found">AHAB</mark>&gt;{" seventeen" * 6}…'


def test_a_change_shows_the_old_words_before_the_new():
    assert as_change("<1>Ahab</1> & I", "<1>Achab</1> & I") == (
        '<mark class="lost">Ahab</mark><mark class="gained">Achab</mark> &amp; I'
    )
