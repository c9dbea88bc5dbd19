"""What code reads from an action's sentence for itself: its parts, its values and its rows."""

import anyio
import pytest

from sceneport.language.guidance.meant_rows import meant_rows
from sceneport.language.guidance.picks import OutOfDepth, Picker
from sceneport.language.reading.cards import with_cards_as_rows
from sceneport.language.reading.content import Content, Item
from sceneport.language.reading.quantities import quantity
from sceneport.language.reading.requests import Request, requests
from sceneport.language.reading.values import values
from sceneport.panels import Node

ROWS = [
    "Shot | Artist | Status | Frames | Cache | Due",
    "sh010 | Mika | approved | 48 | 900 MB | 2026-03-02",
    "sh020 | Jonas | failed | 120 | 1.5 GB | 2026-01-20",
    "sh030 | Mika | failed | 75 | 20 MB | 2026-02-11",
    "hero_rig | Ana | on hold | 75 | 3 GB | 2026-04-01",
]
PAGE = Content(
    [Node(0, "t", "table", ""), *(Node(1, f"r{n}", "row", row, is_header=not n) for n, row in enumerate(ROWS))]
)


class NoModel(Picker):
    def __init__(self):
        pass

    async def pick(self, task, choices, shown=()):
        return None


@pytest.mark.parametrize(
    ("clause", "parts"),
    [
        ("turn fog and rain off", ["turn fog off", "turn rain off"]),
        ("set width and height to 512", ["set width to 512", "set height to 512"]),
        ("use the GPU and have it email me", ["use the GPU", "have it email me"]),
        ("please approve sh010 and sh020", ["approve sh010 and sh020"]),
        ("approve shot 20", ["approve sh020"]),
        ("sh010 is done, archive it", ["sh010 is done, archive it"]),
        ("type 'salt and pepper', but do not send it", ["type 'salt and pepper'"]),
    ],
)
def test_parts(clause, parts):
    assert [each.said for each in requests(clause, PAGE)] == parts


@pytest.mark.parametrize(
    ("sentence", "control", "wanted"),
    [
        ("give it ten more samples", ("spinbutton", "Samples", "64"), ["74"]),
        ("lower the rate by 25%", ("spinbutton", "Rate", "24 fps"), ["18"]),
        ("halve the scale", ("spinbutton", "Scale", "1.5"), ["0.75"]),
        ("use two hundred samples", ("spinbutton", "Samples", "64"), ["200"]),
        ("raise the samples from 64 to 1,024", ("spinbutton", "Samples", "64"), ["1024"]),
        ("give up after five minutes", ("spinbutton", "Timeout (seconds)", "60"), ["300"]),
        ("use one hundred and twenty samples", ("spinbutton", "Samples", "64"), ["120"]),
        ("increase the samples by half", ("spinbutton", "Samples", "64"), ["96"]),
        ("reduce the samples by a quarter", ("spinbutton", "Samples", "64"), ["48"]),
        ("divide the samples by 4", ("spinbutton", "Samples", "64"), ["16"]),
        ("make the samples 4 times smaller", ("spinbutton", "Samples", "64"), ["16"]),
        ("raise the scale by 25%", ("spinbutton", "Scale", "2"), ["2.5"]),
        ("bring the exposure to minus 2", ("spinbutton", "Exposure", "0"), ["-2"]),
        ("use seed 12345678901", ("spinbutton", "Seed", "0"), ["12345678901"]),
        ("change the samples by 4", ("spinbutton", "Samples", "64"), []),
        ("use 2 million samples", ("spinbutton", "Samples", "64"), []),
        ("use a scale of 1,5", ("spinbutton", "Scale", "1"), []),
        ("make the opacity 50%", ("spinbutton", "Opacity", "0.8"), []),
        ("render frames 10-50", ("spinbutton", "Start", "1"), ["10"]),
        ("render it in 4K", ("spinbutton", "Samples", "64"), []),
        ("make it better", ("textbox", "Name", "Box"), []),
        ("call it Reel 2 finals", ("textbox", "Name", "Box"), ["Reel 2 finals"]),
        ("write to /show/tex instead", ("textbox", "Folder", ""), ["/show/tex"]),
        ("leave a note saying fix the eyes", ("textbox", "Comment", ""), ["fix the eyes"]),
        ("wipe the notes", ("textbox", "Notes", "old"), [""]),
        ("turn off the grid", ("checkbox", "Hide grid", None), [True]),
        ("no shadows", ("checkbox", "Cast shadows", None), [False]),
    ],
)
def test_values(sentence, control, wanted):
    role, name, value = control
    assert [
        each.wanted for each in values(Request(sentence), Item(Node(0, "a", role, name, (), value), name))
    ] == wanted


@pytest.mark.parametrize(
    ("less", "more"),
    [
        ("2020-01-02", "yesterday"),
        ("900 MB", "1.5 GB"),
        ("59 min", "1 h 5 min"),
        ("v9", "v010"),
        ("3 days ago", "an hour ago"),
        ("9:59", "10:00"),
    ],
)
def test_amounts_compare_across_units(less, more):
    assert quantity(less) < quantity(more)


def rows_meant(sentence):
    return [row.key for row in anyio.run(meant_rows, Request(sentence), PAGE.tables[0], NoModel(), lambda row: True)]


@pytest.mark.parametrize(
    ("sentence", "keys"),
    [
        ("assign sh010 to Jonas", ["sh010"]),
        ("put sh020 on hold", ["sh020"]),
        ("retry Mika's crashed shot", ["sh030"]),
        ("reassign Mika's shots to Ana", ["sh010", "sh030"]),
        ("lock the hero rig", ["hero_rig"]),
        ("lock the two heaviest shots", ["hero_rig", "sh020"]),
        ("lock Mika's shot with the most frames", ["sh030"]),
        ("lock the shot that is due first", ["sh020"]),
        ("lock the second shot", ["sh020"]),
        ("lock the one after sh020", ["sh030"]),
        ("lock all shots whose cache is over 1 GB", ["sh020", "hero_rig"]),
        ("lock everything except Mika's", ["sh020", "hero_rig"]),
        ("lock Mika's shots that aren't approved", ["sh030"]),
        ("lock all shots due since 2026-03-02", ["sh010", "hero_rig"]),
        ("lock Mika's shot", []),
        ("lock Ana's failed shots", []),
        ("lock the shots of Ana that failed", []),
        ("lock the shots", []),
        ("lock sh999", []),
    ],
)
def test_rows(sentence, keys):
    assert rows_meant(sentence) == keys


@pytest.mark.parametrize(
    "rows",
    [
        "the two shots with the most frames",
        "the shots that are out",
        "all bad shots",
        "the villain rig",
        "all shots older than 7 days",
        "all shots from last spring",
    ],
)
def test_a_tie_or_a_word_that_nobody_explains_picks_no_rows(rows):
    with pytest.raises(OutOfDepth):
        rows_meant(f"lock {rows}")


def page_of(*lines):
    return with_cards_as_rows(Content([Node(depth, f"w{n}", *rest) for n, (depth, *rest) in enumerate(lines)]))


def test_a_qt_cell_that_can_be_edited_is_a_field_named_after_its_column():
    header = (1, "row", "Name | In | Out", ["header"])
    cell = Node(2, "out", "cell", "9", column=2)
    page = with_cards_as_rows(Content([*page_of((0, "grid", ""), header, (1, "row", "fog | 9 | 9")).nodes, cell]))
    assert [(item.name, item.kind, item.value) for item in page.controls] == [("Out", "field", "9")]


def test_the_rows_of_a_branch_are_its_leaves():
    page = page_of(
        (0, "tree", "Lights"),
        (1, "treeitem", "Interior", ["expanded"]),
        (2, "treeitem", "Key"),
        (2, "treeitem", "Fill"),
        (1, "treeitem", "Sun"),
    )
    rows = anyio.run(meant_rows, Request("hide all interior lights"), page.tables[0], NoModel(), lambda row: True)
    assert [row.key for row in rows] == ["Key", "Fill"]


def test_a_checklists_rows_are_named_by_their_checkboxes():
    page = page_of((0, "list", ""), *(each for name in "AB" for each in [(1, "listitem", ""), (2, "checkbox", name)]))
    assert [row.key for row in page.tables[0].rows] == ["A", "B"]


def test_terse_english_is_not_taken_for_another_language():
    terse = ["play at half speed, on repeat", "leave a note on ab150 saying 'x'", "restart any node above 90 degrees"]
    assert all(Request(each).is_english for each in terse)


def test_a_cards_facts_are_columns_and_its_title_names_it():
    cards = [[(1, "listitem", f"Lighting by Ana, {n} frames"), (2, "heading", f"ab{n}")] for n in (10, 20)]
    assert page_of((0, "list", ""), *cards[0], *cards[1]).tables[0].rows[1].cells == [
        "ab20",
        "Lighting",
        "Ana",
        "20 frames",
    ]
