"""What is read from a sentence with no model. `None` means that the rules leave it to the model."""

import pytest

from sceneport.language.reading import instructions
from sceneport.language.reading.content import Content
from sceneport.language.reading.lookups import look_up
from sceneport.language.reading.statements import compare
from sceneport.language.reading.words import words
from sceneport.language.shapes import schema_of
from sceneport.panels import Node

ROWS = [
    ("sh010", "Mika", "Jonas", "approved", 48),
    ("sh020", "Jonas", "Ana", "in review", 120),
    ("sh030", "Mika", "Ana", "rendering", 75),
]
NODES = [
    (0, "heading", "Shots"),
    (0, "tab", "Open", ["selected"]),
    (0, "tab", "Closed"),
    (0, "textbox", "Job name", [], "sh010_beauty"),
    (0, "searchbox", "Find"),
    (0, "spinbutton", "Samples", [], "64"),
    (0, "combobox", "Engine", [], "Cycles"),
    (1, "option", "Cycles"),
    (1, "option", "Eevee"),
    (0, "checkbox", "Denoise", ["checked"]),
    (0, "checkbox", "Motion blur"),
    (0, "checkbox", "Locked", ["checked", "disabled"]),
    (0, "button", "Save and close"),
    (0, "button", "Submit"),
    (0, "button", "Publish", ["disabled"]),
    (0, "table", ""),
    (1, "row", "Shot | Artist | Reviewer | Status | Frames", [], None, None, True),
    *(node for row in ROWS for node in [(1, "row", " | ".join(map(str, row))), (2, "button", "Approve")]),
    (0, "status", "Nothing queued"),
]
PAGE = Content([Node(depth, f"a{number}", *rest) for number, (depth, *rest) in enumerate(NODES)])

TRUE = [
    "Denoise is switched on",
    "motion blur isn't checked",
    "the engine is not Eevee",
    "Samples is at least 64",
    "the job name is 'sh010_beauty'",
    "the Publish button is disabled",
    "the Open tab is selected",
    "the heading says Shots",
    "the status says 'Nothing queued'",
    "the table lists three shots",
    "sh020 is in review",
    "sh020 is not approved",
    "two shots have more than 50 frames",
    "no row is named sh040",
    "every shot has at least 48 frames",
    "the artist of sh020 is Jonas",
    "Denoise is on and the engine is Cycles",
    "the table is not empty",
    "sh020 has more frames than sh010",
    "sh020 has the most frames",
    "the first shot is sh010",
]
UNTRUE = [
    "Denoise is off",
    "the engine is Eevee",
    "Samples is over 64",
    "the job name is sh010",
    "the job name is 'SH010 beauty'",
    "the Publish button is enabled",
    "the Closed tab is selected",
    "the Closed tab is shown",
    "the Locked checkbox is enabled",
    "the heading says Shots and Assets",
    "a job is queued",
    "the table lists 4 shots",
    "there are 3 artists",
    "3 shots are rejected",
    "sh030 is rendered",
    "sh020 is approved",
    "sh020 was rejected",
    "sh999 is not approved",
    "sh010 and sh020 are approved",
    "sh020 is in review and belongs to Mika",
    "the reviewer of sh010 is Mika",
    "the artist of sh010 is Jonas",
    "every shot is approved",
    "not every shot has at least 48 frames",
    "only sh010 belongs to Mika",
    "the shots are approved",
    "no shot is approved",
    "the table does not list an approved shot",
    "sh010 has more frames than sh020",
    "sh010 is the last row",
    "sh010 has 120 frames",
    "Denoise is on and the engine is Eevee",
    "Denoise and motion blur are on",
    "there is no Submit button",
    "the table is empty",
    "Mika has 3 shots",
    "Mika has the most frames",
    "sh020 has the fewest frames",
    "shot 1 is approved",
    "sh010 is selected",
]


def certain(statement):
    finding = compare(statement, PAGE)
    return finding.holds if finding and finding.is_certain else None


def test_plain_statements_are_proved():
    assert [each for each in TRUE if certain(each) is not True] == []


def test_no_untrue_statement_is_proved():
    assert [each for each in UNTRUE if certain(each)] == []


def test_a_true_statement_that_is_not_understood_is_not_refuted():
    vague = ["sh020 is waiting to be approved", "the engine is Cycles or Eevee", "sh020 is longer than sh010"]
    assert [certain(each) for each in vague] == [None] * 3


@pytest.mark.parametrize(
    ("demand", "shape", "answer"),
    [
        ("the number of samples", "number", 64),
        ("the page's heading", "string", "Shots"),
        ("whether motion blur is on", "boolean", False),
        ("the artist of sh020", "string", "Jonas"),
        ("the number of frames of sh020", "integer", 120),
        ("the names of Mika's shots", "string[]", ["sh010", "sh030"]),
        ("how many shots have under 100 frames", "integer", 2),
        ("how many artists there are", "integer", None),
        ("the artists", "string[]", None),
        ("the names of Jonas's shots", "string[]", None),
        ("the shot after sh010", "string", None),
    ],
)
def test_lookups(demand, shape, answer):
    assert look_up(demand, schema_of(shape), PAGE) == answer


def planned(instruction):
    found = [instructions.moves(clause, PAGE) for clause in instructions.clauses(instruction, PAGE)]
    rows = {item.node.uid: item.row.key for item in PAGE.controls if item.row}
    return [moves and [(rows.get(move.node.uid, move.node.name), move.value) for move in moves] for moves in found]


@pytest.mark.parametrize(
    ("instruction", "moves"),
    [
        ("set the samples to 256, then submit it", [[("Samples", "256")], [("Submit", None)]]),
        ("type 'rock and roll' as the job name, but do not submit", [[("Job name", "rock and roll")]]),
        ("choose Eevee and turn off denoise", [[("Engine", "Eevee")], [("Denoise", False)]]),
        ("save and close", [[("Save and close", None)]]),
        ("go to the Closed tab", [[("Closed", None)]]),
        ("search for 'hero'", [[("Find", "hero")]]),
        ("approve sh020 and sh030", [[("sh020", None), ("sh030", None)]]),
        ("approve every shot with over 50 frames", [[("sh020", None), ("sh030", None)]]),
        ("approve the shot with the fewest frames", [[("sh010", None)]]),
        (
            "on the Closed tab, set samples to 2 and the engine to Eevee",
            [[("Closed", None)], [("Samples", "2")], [("Engine", "Eevee")]],
        ),
        ("approve Mika's shot", [None]),
        ("approve the shot after sh010", [None]),
        ("do not submit", [None]),
        ("if denoise is off, submit", [None]),
        ("set the samples to the maximum", [None]),
        ("search for the selected object", [None]),
        ("publish", [None]),
        ("?", [None]),
    ],
)
def test_instructions(instruction, moves):
    assert planned(instruction) == moves


def test_a_qt_table_is_read_like_a_web_pages():
    lines = [
        (0, "grid", "Layers"),
        (1, "row", "Name | Note | Passes", ["header"]),
        *((2, "columnheader", title) for title in ("Name", "Note", "Passes")),
        (1, "row", "fog | | 3", ["checked"]),
        (2, "cell", "3"),
        (1, "row", "hero | late | 5", ["selected"]),
    ]
    page = Content([Node(depth, f"w{number}", *rest) for number, (depth, *rest) in enumerate(lines)])
    statements = ["there are two layers", "fog has 3 passes", "fog is ticked", "hero is unticked", "hero is selected"]
    assert [compare(each, page)[:3:2] for each in statements] == [(True, True)] * 5
    moves = [instructions.moves(each, page)[0] for each in ("untick fog", "select fog")]
    assert [(move.node.uid, move.value) for move in moves] == [("w5", False), ("w5", None)]


def test_a_plural_meets_its_singular():
    plurals = "caches geocaches patches meshes movies copies houses statuses uses boxes passes lenses atlases dies"
    singulars = "cache geocache patch mesh movie copy house status use box pass lens atlas die"
    assert words(plurals) == words(singulars) == tuple(singulars.split())
