"""A few segments with everything that a review file has to carry."""

from dataclasses import replace

from translate.markers import ITALIC, NEW_PARAGRAPH
from translate.review import Segment


def added(text):
    """Coded text from a shorthand, in which brackets stand for italics and ¶ for a paragraph break."""
    return text.replace("[", f"<{ITALIC}>").replace("]", f"</{ITALIC}>").replace("¶", f"<{NEW_PARAGRAPH}/>")


WEPT = Segment(
    "one.xhtml#a.1",
    "one.xhtml",
    "The <1>Emperor</1> wept.<2/> Nobody spoke.",
    "<1>皇帝</1>哭了。<2/>没有人说话。",
    markers=("em", "br"),
    notes=("Emperor: 帝王 here, 皇帝 elsewhere",),
)
PLAIN = Segment("one.xhtml#b.1", "one.xhtml", "Fox & Sons, a <b", "福克斯 & 儿子们, a <b", edited=True)
OPEN = Segment("one.xhtml#c.1", "one.xhtml", "Not yet.", "")
DROPPED = Segment("été 2.xhtml#d.1", "été 2.xhtml", "A <1>red</1> door<2/>", "红门<2/>", ("span", "#text"))
HALVED = Segment("été 2.xhtml#e.1", "été 2.xhtml", "<1><2>Hush</2></1>", "<1>嘘", ("a", "br"))
NUMBER = Segment("été 2.xhtml#f.1", "été 2.xhtml", "007", "007")
FORMULA = Segment("été 2.xhtml#g.1", "été 2.xhtml", "=1+1\x0bis _x0041_\x01", "=1+1\x0b是\xa0_x0041_\x01")
STYLED = Segment(
    "é.xhtml#h.1", "é.xhtml", "No <1>way</1>. Go.", added("[不] <1>[行]</1>。¶[走] 吧。"), ("a",)
)
SLANTED = Segment("bell\x07\t.xhtml#i.1", "bell\x07\t.xhtml", "Dear all", added("[各位 好]"))
SEGMENTS = [WEPT, PLAIN, OPEN, DROPPED, HALVED, NUMBER, FORMULA, STYLED, SLANTED]
CURRENT = {segment.key: segment for segment in SEGMENTS}


def current_with(segment, **changes):
    return {**CURRENT, segment.key: replace(segment, **changes)}
