from glossary.discovery import find_candidates


def found(*texts, **options):
    return {candidate.source: candidate for candidate in find_candidates(texts, **options)}


def test_words_that_keep_their_capital_inside_a_sentence():
    names = found(
        "Nevertheless the ship of Mr. Otis came on Sunday. Nevertheless he met Mr. Otis there.",
        "Nevertheless it was a Sunday, and the anti-Ahab party feared Ahab’s wrath. AHAB slept.",
    )
    assert set(names) == {"Mr", "Otis", "Sunday", "Ahab"}
    assert names["Ahab"].count == 3


def test_a_title_counts_if_it_is_mostly_capitalised():
    text = "So the Emperor woke. " * 3 + "No emperor had a Garden. " + "It was a garden. " * 3
    assert set(found(text)) == {"Emperor"}


def test_a_hero_may_share_his_name_with_a_common_word():
    assert "Will" in found("Then Will said that he will go, and will stay. " * 10)


def test_each_word_of_a_longer_name_is_a_candidate_too():
    assert set(found("They hunted Moby Dick for years. " * 3)) == {"Moby", "Dick", "Moby Dick"}


def test_a_name_made_of_common_words():
    assert set(found("They saw the White Whale. " * 3, "A white whale is a white whale. " * 3)) == {
        "White Whale"
    }


def test_headings_in_title_case_prove_nothing():
    headings = ["The Long Night", "A Night of Rain", "The Last Night", "Another Night at Sea"]
    assert found(*headings, "It was the night of the rain and it was long.") == {}


def test_a_word_that_only_opens_quotations_is_doubtful():
    assert found("He said, “Starbuck is late.” " * 3)["Starbuck"].doubtful


def test_declined_forms_are_one_name():
    names = found("И сказал Павел, что к Павлу придёт Мира.", "Он видел Павла с Мирой, и Савла, и Савл ушёл.")
    assert {name: each.count for name, each in names.items()} == {"Павел": 3, "Мира": 2, "Савл": 2}
    assert set(found("Τότε ο Παύλος είδε το σπίτι του Παύλου.")) == {"Παύλος"}


def test_german_nouns_are_not_names():
    text = "Dann ging Gregor in das Zimmer, und die alte Mutter sah Gregor mit der Hoffnung an. " * 3
    assert set(found(text)) == {"Gregor"}


def test_chinese_names_by_surname_speech_and_sound():
    names = found(
        "林黛玉进了门。宝玉笑道：“你来了。”众人都看林黛玉，林黛玉不答。",
        "宝玉问道：“玛丽亚在哪里？”王先生说，玛丽亚走了。于是王先生也走了。",
    )
    assert set(names) == {"林黛玉", "宝玉", "玛丽亚", "王先生"}


def test_japanese_names_by_katakana_honorific_and_ruby():
    names = found(
        "ゲルダは那美さんを見た。ドキドキした。那美はゲルダを呼んだ。ドキドキした。",
        "了念が来た。了念は笑い、皆さんは了念を見た。皆さんも帰った。",
        readings={"了念": "りょうねん"},
    )
    assert set(names) == {"ゲルダ", "那美", "了念"}
    assert names["了念"].reading == "りょうねん"


def test_korean_names_by_their_particles():
    assert set(found("민수는 집에 갔다. 그녀는 민수에게 말했다. 사람들에게 말했다. 사람들은 갔다.")) == {
        "민수"
    }


def test_nothing_in_nothing():
    assert found() == found("", " ", "…") == {}
