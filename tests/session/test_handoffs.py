"""Reading a handoff."""

from translate.session import wire
from translate.session.handoff import read_handoff


def test_a_handoff_gives_its_summary_and_pairs():
    reply = "**[Handoff]** They met.\nTranslate this.\n- **Mira** = 米拉 | female\n2. Tobin → 托宾 | unknown"
    handoff = read_handoff(wire.parse(reply, 1).handoff, request="[1] a\nTranslate this.")
    assert handoff.summary == "They met."
    assert [(pair.source, pair.rendering, pair.note) for pair in handoff.pairs] == [
        ("Mira", "米拉", "female"),
        ("Tobin", "托宾", ""),
    ]


def test_a_looping_summary_is_said_once():
    assert (
        read_handoff(["Ils sont partis. " + "Il a été témoin. " * 30], "").summary
        == "Ils sont partis. Il a été témoin."
    )


def test_a_refusal_is_no_handoff():
    assert read_handoff(["Ilse ne peut pas aider, et j'ai gardé le vous."], request="")
    assert read_handoff(["I'm sorry, but I can't assist with that request."], request="") is None
