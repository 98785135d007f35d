"""What the library does for a front end: a cap, find and replace, previews, paging, a key's test."""

import pytest

import translate
from glossary import Entry
from tests.epubs import make_epub
from tests.simulator import Simulator, faults
from tests.web.served import KEY
from translate import Options, Prices, Rewrite, RouteOptions, Search

PAGES = {
    "one.xhtml": "<h1>The Gate</h1><p>Then Mira saw the <em>white</em> whale.<a href='#n'>1</a> She ran.</p>"
    + "".join(f"<p>On day {n} the keeper and Mira Voss counted the boats.</p>" for n in range(1, 8)),
    "two.xhtml": "<h1>The Sea</h1><p id='n'>A whale is no fish, said Tom to Mira.</p>",
}
PRICED = Options(prices=Prices(1, 4))


@pytest.fixture
def book(tmp_path):
    return make_epub(tmp_path / "gate.epub", PAGES)


@pytest.fixture
def sim(book):
    with Simulator(book) as sim:
        sim.route = RouteOptions("simulated", api_base=sim.url, key=KEY)
        yield sim


@pytest.fixture
def project(book, sim):
    translate.translate_book(book, "zh-hans", sim.route, options=PRICED)
    return translate.Project(book)


def unit_with(project, words):
    return project.find(Search(words), in_source=True).units[0]


def test_a_project_can_be_made_with_no_model(book):
    assert translate.projects_of(book) == {}
    outline = translate.prepare_project(book, "ar").outline()
    chapters = [(each.title, each.total, each.done) for each in outline.chapters]
    assert [each for each in chapters if each[0].startswith("The ")] == [
        ("The Gate", 10, 0),
        ("The Sea", 2, 0),
    ]
    assert (outline.source.tag, outline.target.right_to_left, outline.spend.requests) == ("en", True, 0)
    assert list(translate.projects_of(book)) == ["ar"]


def test_the_cap_counts_every_run(project, book):
    spent = project.status().spend.cost
    assert project.outline().allowance is None
    project.set_cap(spent + 0.5)
    assert translate.Project(book).outline().allowance == pytest.approx(0.5)
    project.set_cap(spent / 2)
    assert project.outline().allowance == 0
    project.set_cap(None)
    assert project.outline().cap is None
    with pytest.raises(translate.InputError, match="0 or more"):
        project.set_cap(float("nan"))


def test_the_last_run_can_be_gone_on_with(project, sim):
    route, options = project.last_run()
    assert (route.api_base, route.model, route.key) == (sim.url, "simulated", None)
    assert (options.prices, options.source_language) == (Prices(1, 4), "en")


def test_a_service_that_only_the_environment_named_is_not_guessed(book, sim, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", sim.url)
    translate.translate_book(book, "fr", RouteOptions("simulated"), options=Options(first_units=1))
    assert translate.Project(book).last_run()[0] is None


def test_the_page_that_holds_a_unit(project):
    unit = unit_with(project, "day 5")
    page = project.page_with(unit.key, limit=4)
    assert (page.start, page.total, page.units[2]) == (4, 10, unit)
    assert project.units_with([unit.key, "no such key", page.units[0].key]) == [page.units[0], unit]


@pytest.mark.parametrize(
    ("search", "coded", "by", "replaced"),
    [
        (Search("white whale"), "A <1>white</1> whale.", "fish", "A <1>fish</1>."),
        (Search("1"), "Day <1>1</1>.", "2", "Day <1>2</1>."),
        (Search("ab"), "a<1/>b", "x", "a<1/>b"),
        (Search("ÉTÉ"), "un été", "hiver", "un hiver"),
        (Search("Will", match_case=True), "Will will", "Tom", "Tom will"),
        (Search("he", whole_words=True), "he, the hen", "she", "she, the hen"),
        (Search("亚哈", whole_words=True), "船长亚哈说", "阿哈", "船长阿哈说"),
        (Search("l'eau"), "de l’eau", "la mer", "de la mer"),
        (Search("a.c"), "abc a.c", r"\1", r"abc \1"),
    ],
)
def test_a_match_is_what_the_reader_sees(search, coded, by, replaced):
    assert search.replaced(coded, by) == replaced


def test_a_replace_can_be_undone_where_nothing_came_after(project, sim):
    name, before = sim.spellings["Mira"], project.units().units
    old = next(each for each in name if project.find(Search(each)).total)
    changed = project.replace(Search(old), "米拉")
    assert len(changed) == project.find(Search("米拉")).total == 9
    assert {unit.origin for unit in project.units_with(each.key for each in changed)} == {"model"}
    project.edit(changed[-1].key, "我的话")
    assert project.rewrite(Rewrite(each.key, each.new, each.old) for each in changed) == 8
    assert [a.key for a, b in zip(before, project.units().units, strict=True) if a.target != b.target] == [
        changed[-1].key
    ]


def test_a_replace_leaves_no_unit_empty_and_makes_no_marker(project):
    unit = unit_with(project, "day 5")
    project.edit(unit.key, "甲<乙>")
    assert project.replace(Search("甲<乙>"), "") == project.replace(Search("乙"), "7") == []
    with pytest.raises(translate.InputError, match="markup"):
        project.replace(Search("甲"), "<1>")


def test_a_preview_is_what_the_rename_then_does(project):
    edited = unit_with(project, "day 5")
    project.edit(edited.key, f"{edited.target}啊")
    before, entry = project.units().units, Entry("Mira", "米拉")
    preview = project.preview_names([entry])
    assert (project.units().units, preview.edited) == (before, [edited.key])
    assert project.set_names([entry]) == len(preview.rewrites) == 8
    assert [unit.target for unit in project.units_with(r.key for r in preview.rewrites)] == [
        r.new for r in preview.rewrites
    ]


def test_an_estimate_is_near_what_is_then_spent(project, sim):
    keys = [unit.key for unit in project.units("EPUB/one.xhtml").units]
    options = Options(prices=PRICED.prices, context="none")
    estimate = project.estimate(keys, sim.route, options=options)
    revised = project.redo(sim.route, keys=keys, options=options).wait()
    assert estimate.cost == pytest.approx(revised.result.progress.spend.cost, rel=0.25)


def test_an_edit_of_a_name_undoes_nobody_elses(project):
    first = Entry("Kay", "凯", "a boy")
    project.edit_name(first, was=None)
    with pytest.raises(translate.EditConflict):
        project.edit_name(Entry("Kay", "加伊"), was=None)
    project.edit_name(Entry("Kay", "小凯"), was=first)
    with pytest.raises(translate.EditConflict):
        project.edit_name(Entry("Kay", "加伊"), was=first)
    assert [(n.rendering, n.note) for n in project.names(quick=True).names if n.source == "Kay"] == [
        ("小凯", "")
    ]


def test_quick_names_have_the_counts_that_were_kept(project):
    project.set_names([Entry("keeper", "守门人")])

    def count():
        return next(name.count for name in project.names(quick=True).names if name.source == "keeper")

    assert count() == 0
    project.count_names()
    assert count() == 7


def test_names_are_marked_in_the_coded_text(project):
    project.set_names([Entry("Mira", "米拉"), Entry("whale", "鲸"), Entry("Tom", "白")])
    unit = project.edit(unit_with(project, "She ran").key, "米拉看见<1>白</1>鲸。<2/>")
    marks = project.names_in([unit])[unit.key]
    assert [unit.source[start:end] for start, end, _ in marks.source] == ["Mira", "whale"]
    assert [unit.target[start:end] for start, end, _ in marks.target] == ["米拉", "鲸"]


def test_an_edit_may_add_italics_and_a_paragraph(project):
    key = unit_with(project, "She ran").key
    text = "<1>白</1><2/><999000/><999001>她</999001>跑了"
    assert project.edit(key, text).target == text
    with pytest.raises(translate.InputError, match="well nested"):
        project.edit(key, "<1>白<999001>鲸</1></999001><2/>")


def test_an_edit_gives_way_only_when_that_is_asked_for(project, sim):
    unit = unit_with(project, "day 5")
    project.edit(unit.key, "我的话")
    assert project.redo(sim.route, keys=[unit.key]).wait().edited == [unit.key]
    sim.script(faults.wrong_key)
    with pytest.raises(translate.AccessError):
        project.redo(sim.route, keys=[unit.key], over_edits=True).wait()
    assert project.units_with([unit.key])[0].origin == "edited"
    assert project.redo(sim.route, keys=[unit.key], over_edits=True).wait().replaced == 1
    assert [(each.target, each.origin) for each in project.history(unit.key)] == [
        ("我的话", "edited"),
        (unit.target, "model"),
    ]


def test_a_key_is_tried_on_the_model_and_not_shown(sim):
    assert translate.list_models(sim.route) == [translate.try_model(sim.route)] == ["simulated"]
    assert sim.requests[0].output_cap == 16
    sim.script(faults.wrong_key)
    with pytest.raises(translate.AccessError) as refused:
        translate.try_model(sim.route)
    assert "key" in refused.value.fields
    assert KEY not in str(refused.value)


def test_every_hosted_service_says_where_to_get_a_key():
    hosted = [service for service in translate.list_services() if service.is_hosted]
    assert len(hosted) > 5
    assert all(service.key_page.startswith("https://") for service in hosted)


def test_a_price_is_known_or_given(sim):
    assert translate.has_price(RouteOptions("gpt-4o-mini", api_base=sim.url))
    assert not translate.has_price(sim.route)
    assert translate.has_price(sim.route, options=PRICED)
