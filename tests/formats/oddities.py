"""Three small books that gather the shapes of real ones, for EPUBCheck."""

# ruff: noqa: E501

import textwrap

from tests.formats.making import GIF, MATH, XHTML_11, container, nav, ncx, package, page, write_book

SVG = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 300 100"'
VIEWPORT = '<meta name="viewport" content="width=600, height=800"/>'
COMMON = """
<h1 id="top">The <em>Harbour</em></h1>
<p id="first"><span class="dc" id="w">W</span>inter came to Mira.<a id="r1" href="#n1"><sup>1</sup></a></p>
<p>See <img src="m.gif" alt="A map" title="The coast"/> the <a href="#top">red <b>door</b></a>,
<a href="#n1">the note</a> and <code id="c">x = 1</code>.</p>
<div>Lead.<div>It rained.</div>Tail.</div>
<ol><li>One rope<ul><li id="inner">Tarred</li></ul></li><li><p>Two ropes</p></li></ol>
<dl><dt id="term">Rope</dt><dd>A <dfn>cord</dfn> of <abbr title="Manila hemp">hemp</abbr>.</dd></dl>
<table><caption>High water</caption><tr><th>Weekday</th><td>Monday</td></tr></table>
<blockquote><p>The sea is wide,<br/>the boat is small.</p></blockquote>
<div>He left.<br/>She stayed.<br/><br/>Nobody wrote.</div>
<pre>as it is</pre><address>Quay Street</address>
<p><object data="m.gif" type="image/gif"><param name="a" value="b"/>No picture here.</object></p>
<p id="n1"><a href="#r1">1</a> It was late that year.</p>
"""
HTML5 = f"""
<hgroup><h2>Second part</h2><p>In which it snows</p></hgroup>
<figure><img src="m.gif" alt="A gull"/><figcaption id="cap">A gull at rest</figcaption></figure>
<details><summary>More</summary>Hidden words.</details>
<p>Let {MATH} grow by <time datetime="2020-01-01">New Year</time>.</p>
<p><ruby id="ruby">港<rp>(</rp><rt id="rt">みなと</rt><rp>)</rp></ruby>へ
<span epub:type="pagebreak" role="doc-pagebreak" id="p2" aria-label="ii"/></p>
<aside epub:type="footnote" id="fn"><p>A note aside.</p></aside>
<a href="#top"><div>A whole card</div></a>
<form><fieldset><legend>Quiz</legend><label for="q">Your <b>answer</b></label> or
<input id="q" type="text" placeholder="Type here"/> <button type="button">Check it</button> and
<select><optgroup label="Boats"><option>Sloop</option></optgroup></select>
<textarea>Notes</textarea><input type="submit" value="Send"/></fieldset></form>
<epub:switch id="sw"><epub:case required-namespace="http://www.xml-cml.org/schema">
<cml xmlns="http://www.xml-cml.org/schema"><name>water</name></cml></epub:case>
<epub:default><p>Plain water</p></epub:default></epub:switch>
<p>Drink <epub:switch id="sw2"><epub:case required-namespace="http://www.xml-cml.org/schema">
<cml xmlns="http://www.xml-cml.org/schema"/></epub:case><epub:default>cold water</epub:default></epub:switch>.</p>
<p>A sign: <svg {SVG}><title>Sign</title><text x="5" y="20">Keep out</text>
<foreignObject width="90" height="50"><p xmlns="http://www.w3.org/1999/xhtml">Really</p></foreignObject></svg></p>
<audio src="https://example.org/a.mp3" controls="controls">No sound here.</audio>
<script>if (1 &lt; 2) document.title = "kept";</script><script src="a.js"/>
"""
INDEX = """<section epub:type="index"><h1>Index</h1><ul epub:type="index-entry-list">
<li><span epub:type="index-term">harbour</span>, <a epub:type="index-locator" href="a.xhtml#top">1</a>
<a epub:type="index-locator" href="a.xhtml#first">passim</a></li></ul></section>
<dl epub:type="glossary"><dt epub:type="glossterm"><dfn>sloop</dfn></dt><dd epub:type="glossdef">A boat.</dd></dl>"""
DRAWING = f"""<svg {SVG}><title>The chart</title><desc>A chart of the bay</desc><path id="p" d="M0 80L300 80"/>
<text x="5" y="20"><tspan x="5" y="20">North</tspan><tspan x="5" y="40">shore</tspan></text>
<a xlink:href="a.xhtml" xlink:title="Back"><text><textPath xlink:href="#p">Deep water</textPath></text></a></svg>"""
MORE_NAV = """<nav epub:type="page-list" hidden=""><h2>Pages</h2><ol><li><a href="a.xhtml#p2">ii</a></li></ol></nav>
<nav epub:type="landmarks"><h2>Guide</h2><ol><li><a epub:type="bodymatter" href="a.xhtml">Start</a></li></ol></nav>
<nav epub:type="loi"><h2>Pictures</h2><ol><li><span>Birds</span><ol>
<li><a href="a.xhtml#cap"><img src="m.gif" alt="Icon"/> A <i>gull</i></a></li></ol></li></ol></nav>"""
DTBOOK = """<dtbook xmlns="http://www.daisy.org/z3986/2005/dtbook/" version="2005-2" xml:lang="en">
<head><meta name="dtb:uid" content="test-book"/></head><book><frontmatter><doctitle>The Harbour</doctitle>
<docauthor>Mira Voss</docauthor></frontmatter><bodymatter><level1><pagenum id="p1" page="front">iv</pagenum>
<h1>Spoken</h1><p><sent id="s1">It <em>rained</em>.</sent> <sent id="s2">We left.</sent><noteref idref="#n">1</noteref></p>
<list type="ol"><li>Rope</li></list><poem><linegroup><line><linenum>5</linenum>The sea</line></linegroup></poem>
<imggroup><img src="m.gif" alt="A map"/><caption>The coast</caption></imggroup>
<note id="n"><p>Late.</p></note></level1></bodymatter></book></dtbook>"""
# As Calibre and Word leave pages, errors included.
UNTIDY = """Bare text.<br/>More <u>bare</u> text.<blockquote>A bare quotation.</blockquote>
<p align="center"><font size="2">Small&nbsp;print</font> and <a href="gone.xhtml">a dead link</a>,
<a name="old">twice</a> <a href="a.xhtml#gone">over</a>.</p><span><p>In a span.</p></span>"""


def epub3(folder):
    contents = {"a.xhtml#top": "THE HARBOUR", "chart.svg": "The chart"}
    fixed = page('<p style="position:absolute">On the page.</p>', head=VIEWPORT)
    files = {
        "a.xhtml": page(COMMON + HTML5, title="The Harbour", root='lang="en" xml:lang="en"'),
        "chart.svg": DRAWING,
        "fixed page.xhtml": fixed,
        "index.xhtml": page(INDEX),
        "m.gif": GIF,
        "fallback.xhtml": page("<p>In place of a picture.</p>"),
        "outside.xhtml": page("<p>Not in the spine.</p>"),
        "nav.xhtml": nav(contents, MORE_NAV),
        "toc.ncx": ncx(contents, "The Harbour"),
        "a.js": "",
    }
    shared = {"index.xhtml": "", "a.xhtml": "", "m.gif": "", "a.js": "", "other.xhtml": ""}
    items = {
        "a.xhtml": 'properties="mathml remote-resources scripted svg switch"',
        "m.gif": 'fallback="{fallback}"',
    }
    audio = '<item id="audio" href="https://example.org/a.mp3" media-type="audio/mpeg"/>'
    other_items = {"a.xhtml": items["a.xhtml"], "other.xhtml": 'properties="nav"'}
    return write_book(
        folder,
        files,
        title="The Harbour",
        spine={"a.xhtml": "", "chart.svg": "", "index.xhtml": "", "m.gif": ""}
        | {"fixed page.xhtml": 'properties="rendition:layout-pre-paginated"'},
        items=items,
        metadata="<dc:description>&lt;p&gt;A cold tale.&lt;/p&gt;</dc:description>",
        manifest=audio,
        more={
            "META-INF/container.xml": container("OPS/book.opf", "OPS/other.opf"),
            "OPS/other.opf": package(shared, items=other_items, manifest=audio),
            "OPS/other.xhtml": nav({"a.xhtml": "Another rendition"}),
        },
    )


def epub2(folder, untidy=False):
    files = {
        "a.xhtml": page(COMMON, title="The Harbour", doctype=XHTML_11, root='xml:lang="en"'),
        "b.xhtml": page(UNTIDY if untidy else "<p>Caf&eacute;&nbsp;noir.</p>", doctype=XHTML_11),
        "spoken.xml": DTBOOK,
        "m.gif": GIF,
        "toc.ncx": ncx({"a.xhtml#top": "The Harbour", "b.xhtml": "Afterword"}, "The Harbour"),
    }
    return write_book(
        folder,
        files,
        version="2.0",
        title="The Harbour",
        spine=dict.fromkeys(["a.xhtml", "b.xhtml", "spoken.xml"], ""),
        after='<guide><reference type="text" title="Beginning" href="a.xhtml"/></guide>',
    )


def untidy_epub2(folder):
    return epub2(folder, untidy=True)


LETTER = [
    "The ferry did not run on the day that you left, and so I walked out along the wall to see whether Capt. "
    "Voss had mended his nets, which he had promised to do before the herring came in.",
    "He had not, of course, and we spent the whole of the afternoon on it while the rain held off and the "
    "gulls stood about us in a ring.",
    "Write to me when you have found a room, and tell me what they are asking for coal in the town this year.",
]


def printed(paragraphs, width, line="<p>{}</p>"):
    return "".join(line.format(text) for paragraph in paragraphs for text in textwrap.wrap(paragraph, width))


def kobo(*sentences):
    return "".join(f'<span class="koboSpan" id="kobo.{n}">{text}</span>' for n, text in enumerate(sentences))


def converted(folder):
    """A book with each thing that is mended."""
    markup = (
        f"<div>{printed(LETTER[:2], 40)}</div><div>{printed(LETTER[:2], 50, '{}<br/>')}</div>"
        f"<p>{kobo('He left. ', 'She <i>stayed</i>.')}</p><div>He met Capt.<br/>Voss.</div>"
        '<p>高<img id="g" class="gaiji" alt="﨑" src="g.gif"/>さん</p>'
        f'<pre id="letter">{textwrap.fill(LETTER[2], 30)}\n\nYours, <a href="#g">Edda</a></pre>'
    )
    files = {
        "a.xhtml": page(markup),
        "based.xhtml": page(
            '<p>Far <a href="b.html">off</a></p>', head='<base href="https://example.org/"/>'
        ),
        "nav.xhtml": nav({"a.xhtml": "Yours, Edda"}),
        "g.gif": GIF,
    }
    return write_book(folder, files)
