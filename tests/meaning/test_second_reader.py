"""The second reader, on its real model."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.meaning.fetch_model import model_folder
from translate.errors import AccessError, InputError
from translate.languages import find_language
from translate.meaning.reader import SecondReader
from translate.meaning.sentences import sentences_of

ENGLISH, FRENCH, CHINESE = map(find_language, ("en", "fr", "zh-hans"))
SOURCES = [
    "The ferry left at dawn. Mira stood at the rail and counted the gulls. Her brother was asleep below.",
    '"We have no bread left. The flour is wet. Buy some apples in the village," said the cook.',
    "By noon the wind had turned, and the <1>captain</1> ordered the sails down.",
    "Nobody wrote to her mother that winter.",
]
IN_FRENCH = [
    "Le bac partit à l’aube. Mira, debout au bastingage, comptait les mouettes. Son frère dormait en bas.",
    "« Nous n’avons plus de pain. La farine est mouillée. Achète des pommes au village », dit le cuisinier.",
    "À midi, le vent avait tourné. Le <1>capitaine</1> fit amener les voiles.",
    "Personne n’écrivit à sa mère cet hiver-là.",
]
IN_CHINESE = [
    "渡船在黎明时出发，米拉站在栏杆旁数着海鸥。她的哥哥在下面睡觉。",
    "“我们没有面包了。面粉湿了。去村里买些苹果吧。”厨师说。",
    "到了中午，风向变了，<1>船长</1>下令降帆。",
    "那年冬天，没有人给她母亲写信。",
]


@pytest.fixture(scope="module")
def folder():
    return model_folder()


@pytest.fixture(scope="module")
def reader(folder):
    return SecondReader(ENGLISH, FRENCH, model=folder)


def doubts(reader, changes):
    translations = [changes.get(at, text) for at, text in enumerate(IN_FRENCH)]
    found = reader.doubts(list(zip(SOURCES, translations, strict=True)))
    assert all(0.5 <= doubt.score <= 1 for doubt in found)
    return [(doubt.index, doubt.kind, doubt.sentence) for doubt in found]


def test_sound_translations_pass_though_they_split_and_join_sentences(reader, folder):
    assert doubts(reader, {}) == []
    pairs = list(zip(SOURCES, IN_CHINESE, strict=True))
    assert SecondReader(ENGLISH, CHINESE, model=folder).doubts(pairs) == []


@pytest.mark.parametrize(
    "text",
    [
        "Je suis désolé, mais je ne peux pas répondre à cette demande.",
        "I cannot translate this passage.",
        "Le tarif de la vitrine comprend lequel des conseils fiscaux.",
    ],
)
def test_a_refusal_or_nonsense_is_a_stray(reader, text):
    assert doubts(reader, {2: text}) == [(2, "stray", text)]


def test_swapped_lines_are_strays(reader):
    assert [found[:2] for found in doubts(reader, {2: IN_FRENCH[3], 3: IN_FRENCH[2]})] == [
        (2, "stray"),
        (3, "stray"),
    ]


def test_a_neighbours_line_is_a_stray_even_if_the_two_are_alike(reader):
    sources = ["The captain opened the door of the cabin.", "The captain closed the window of the kitchen."]
    translation = "Le capitaine ferma la fenêtre de la cuisine."
    assert [(d.index, d.kind) for d in reader.doubts([(each, translation) for each in sources])] == [
        (0, "stray")
    ]


def test_a_sentence_lost_from_within_a_speech_is_named(reader):
    shorter = IN_FRENCH[1].replace("La farine est mouillée. ", "")
    assert doubts(reader, {1: shorter}) == [(1, "omission", "The flour is wet.")]


def test_an_added_sentence_is_named(reader):
    added = "Les élections municipales auront lieu au printemps prochain."
    assert doubts(reader, {0: f"{IN_FRENCH[0]} {added}"}) == [(0, "addition", added)]


def test_talk_about_a_short_line_is_doubted_though_it_repeats_the_line(reader):
    talk = " ".join(f'"Good night" can be "Bonne nuit" in case {n}, to say good night.' for n in range(6))
    assert len(reader.doubts([("Good night.", talk)])) == 1


def test_a_translation_given_twice_is_an_addition_unless_the_source_repeats_itself(reader):
    twice = f"{IN_FRENCH[0]} {IN_FRENCH[0]}"
    assert [found[:2] for found in doubts(reader, {0: twice})] == [(0, "addition")]
    assert reader.doubts([(f"{SOURCES[0]} {SOURCES[0]}", twice)]) == []


def test_a_heading_of_one_word_passes_but_not_its_refusal(folder):
    reader = SecondReader(ENGLISH, find_language("ru"), model=folder)
    assert reader.doubts([("Prologue", "Пролог")]) == []
    assert [doubt.kind for doubt in reader.doubts([("Prologue", "Я не могу это перевести.")])] == ["stray"]


def test_pairs_without_words(reader):
    found = reader.doubts([("* * *", "* * *"), ("<1/>", ""), (SOURCES[3], "…")])
    assert [(doubt.index, doubt.kind, doubt.score) for doubt in found] == [(2, "omission", 1)]
    assert reader.doubts([]) == []


def test_the_end_of_a_sentence_longer_than_the_model_reads_still_counts(reader):
    (reading,) = reader.read(["and the boat went on " * 150], ENGLISH)
    assert reading.lengths.tolist() == [750]


def test_a_book_is_read_in_stretches_without_losing_its_place(reader):
    pairs = list(zip(SOURCES[2:], IN_FRENCH[2:], strict=True)) * 35
    pairs[64] = (SOURCES[2], IN_FRENCH[3])
    assert [doubt.index for doubt in reader.doubts(pairs)] == [64]


def test_threads_share_one_reader(folder):
    reader = SecondReader(ENGLISH, FRENCH, model=folder)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda at: doubts(reader, {at: "Je ne peux pas vous aider."}), range(4)))
    assert [[each[0] for each in one] for one in found] == [[0], [1], [2], [3]]


def test_sentences_are_read_without_quotation_marks_soft_hyphens_or_shouting():
    assert sentences_of("“RUN FOR THE BOAT! It’s <1>lea\u00adving</1>.” Go. Go. * * *", "en") == {
        "Run for the boat!": ("RUN FOR THE BOAT!", 1),
        "It’s leaving.": ("It’s leaving.", 1),
        "Go.": ("Go.", 2),
    }


def test_an_unknown_language_is_said_and_needs_no_model(tmp_path):
    reader = SecondReader(ENGLISH, find_language("is"), model=str(tmp_path))
    reader.load()
    assert "does not know Icelandic" in reader.unknown
    assert reader.doubts([("Yes.", "Ég get ekki hjálpað.")]) == []
    assert SecondReader(ENGLISH, find_language("zh-TW")).unknown == ""


def test_a_missing_model_is_named(tmp_path):
    pytest.importorskip("transformers")
    with pytest.raises(AccessError, match=r"Cannot load the second reader's model.*Check the folder"):
        SecondReader(ENGLISH, FRENCH, model=str(tmp_path)).load()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "translate.meaning.encoder", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"pip install .*\[meaning\]"):
        SecondReader(ENGLISH, FRENCH).doubts([("Yes.", "Oui.")])


def test_importing_it_loads_no_model_library():
    code = "import sys, translate.meaning; sys.exit('torch' in sys.modules or 'transformers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
