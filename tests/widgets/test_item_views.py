"""Tables, trees and lists."""

import pytest

from tests.support.mcp_client import refused
from tests.widgets.snapshots import outline, uid


def test_a_table_of_100_000_rows_is_paged(qt, ai):
    qt.show("shots(100_000)")
    qt.dcc.capture_window(qt.dcc.list_windows()["windows"][0]["id"])  # so that painting is over
    qt.run("named('shots').model().reads = 0")
    lines = outline(ai)
    assert qt.run("named('shots').model().reads") < 400
    assert lines[0].endswith("[rows 1-50 of 100000 shown; scroll for more]")
    assert (lines[1], lines[5], len(lines)) == (" row Shot|Artist|Frames", " row sh000001|ana|0", 55)
    ai.scroll(selector="#shots", to=70_000)
    assert "[rows 70000-70049 of 100000" in outline(ai)[0]
    ai.click(uid=uid(ai, "row sh070040"))  # in the snapshot, but not in sight
    assert qt.heard == [["row", 70_040]]
    ai.scroll(selector="#shots", to="bottom")
    assert outline(ai)[-1] == " row sh100000|ana|99"
    with refused("invalid_argument", "100,000"):
        ai.scroll(selector="#shots", to=100_001)


@pytest.mark.parametrize("kind", ["QTableView", "QTreeView", "QListView"])
def test_a_query_finds_a_row_that_is_out_of_sight(qt, ai, kind):
    qt.show(f"shots(2000, QtWidgets.{kind})")
    found = ai.get_snapshot(query="sh001777")
    assert "partial" not in found
    ai.click(uid=found["snapshot"].rpartition("uid=")[2])
    assert qt.heard == [["row", 1777]]
    assert "sh001777" in ai.get_snapshot()["snapshot"]


@pytest.mark.parametrize(
    ("window", "statement", "sign"),
    [
        ("shots(2000)", "no row is named sh001777", "rows 1-50 of 2000 shown"),
        ("fetched_shots()", "no row is named sh001777", "rows 1-10 shown"),
        ("assets()", "no item is named Chair", "collapsed"),
    ],
)
def test_rows_that_are_out_of_sight_leave_an_assertion_undecided(qt, assistant, window, statement, sign):
    qt.show(window)
    with refused("assertion_failed", "Undecided", sign):
        assistant(toolsets="scene,panels,language").ai_assert(assertion=statement)


def test_each_value_is_read_in_its_own_column(qt, assistant):
    qt.show("sparse_shots()")
    ai = assistant(toolsets="scene,panels,language")
    asked = ["the status of sh020", "the note of sh010", "the artist of sh010"]
    assert [ai.ai_query(demand=each, schema="string")["result"] for each in asked] == ["failed", "day | rain", "ana"]


def test_a_tree(qt, ai):
    qt.show("assets()")
    assert outline(ai)[2:] == [' treeitem "Props" collapsed', ' treeitem "Sets" collapsed']
    ai.click(uid=uid(ai, 'treeitem "Props"'), count=2)
    chair, lamp = uid(ai, 'treeitem "Chair'), uid(ai, 'treeitem "Lamp')
    assert ai.fill(uid=lamp, value=True)["value"] is True
    assert ai.fill(uid=uid(ai, 'cell "ana"'), value="ben")["value"] == "ben"
    ai.click(uid=chair)
    ai.click(uid=uid(ai, 'treeitem "Attic', query="attic"), modifiers=["Control"])
    assert qt.run("[each.text(0) for each in named('assets').selectedItems()]") == ["Chair", "Attic"]
    assert outline(ai)[2:7] == [
        ' treeitem "Props" expanded',
        '  treeitem "Chair | ben" selected',
        '   cell "ben"',
        '  treeitem "Lamp | ana" checked',
        '   cell "ana"',
    ]
    assert ai.fill(uid=chair, value="Stool")["value"] == "Stool"


def test_a_row_that_has_moved_is_not_mistaken_for_another(qt, ai):
    qt.show("""
table = made(QtWidgets.QTableWidget, "table", 2, 2)
table.setHorizontalHeaderLabels(["Name", "Action"])
for row, name in enumerate(["Attic", "Barn"]):
    table.setItem(row, 0, QtWidgets.QTableWidgetItem(name))
    table.setCellWidget(row, 1, button(f"Open {name}"))
table.horizontalHeader().sectionClicked.connect(lambda column: table.sortItems(column, Qt.DescendingOrder))
table""")
    attic = uid(ai, 'row "Attic"')
    ai.click(uid=uid(ai, 'columnheader "Name"'))
    with refused("stale"):
        ai.click(uid=attic)
    assert [line for line in outline(ai) if "Barn" in line] == [' row "Barn" selected', '  button "Open Barn"']
    ai.click(uid=uid(ai, 'button "Open Barn"'))
    assert qt.heard == ["Open Barn"]


def test_a_long_combo_box(qt, ai):
    qt.show("box = made(QtWidgets.QComboBox, 'shot'); box.addItems([f'sh{n}' for n in range(3000)])\ncolumn(box)")
    assert "[options 1-50 of 3000 shown" in outline(ai)[0]
    assert ai.fill(selector="#shot", value="sh2500")["value"] == "sh2500"


SORTED_SHOTS = """
view, model = made(QtWidgets.QTableView, "shots"), QtGui.QStandardItemModel()
for row in (["A", "sh010", "ana", "10%"], ["A", "sh020", "ben", "20%"], ["A", "sh030", "cy", "30%"]):
    model.appendRow(list(map(QtGui.QStandardItem, row)))
proxy = QtCore.QSortFilterProxyModel(view, filterKeyColumn=1)
model.setParent(proxy)
proxy.setSourceModel(model)
proxy.sort(1)
view.setModel(proxy)
view.clicked.connect(lambda index: heard.append(index.siblingAtColumn(1).data()))
view.resize(500, 200)
view"""


def test_rows_that_start_alike_are_told_apart_after_sorting_and_filtering(qt, ai):
    qt.show(SORTED_SHOTS)
    first, artist = uid(ai, "row A|sh010"), uid(ai, 'cell "ana"')
    for change in ("sort(1, Qt.DescendingOrder)", "setFilterFixedString('sh02')"):
        qt.run(f"named('shots').model().{change}")
        with refused("stale"):
            ai.click(uid=first)
        with refused("stale"):
            ai.fill(uid=artist, value="dee")
    rendering = uid(ai, "row A|sh020")
    qt.run("named('shots').model().sourceModel().item(1, 3).setText('21%')")
    ai.click(uid=rendering)
    assert qt.heard == ["sh020"]


def test_namesakes_in_two_branches_are_told_apart(qt, ai):
    qt.show("""
tree = made(QtWidgets.QTreeWidget, "tree")
for name in ("Chair", "Lamp"):
    QtWidgets.QTreeWidgetItem(QtWidgets.QTreeWidgetItem(tree, [name]), ["rig"])
tree.expandAll()
tree""")
    chairs_rig = uid(ai, 'treeitem "rig"')
    qt.run("named('tree').sortItems(0, Qt.DescendingOrder)")
    with refused("stale"):
        ai.click(uid=chairs_rig)


def test_a_filled_cell_is_followed_when_its_row_moves(qt, ai):
    qt.show(SORTED_SHOTS)
    shot, artist = uid(ai, 'cell "sh010"'), uid(ai, 'cell "ana"')
    assert ai.fill(uid=artist, value="dee")["value"] == "dee"
    moved = ai.fill(uid=shot, value="sh099")  # our own edit has left the row's uids good
    assert (moved["value"], "moved" in moved["warnings"][0]) == ("sh099", True)
    qt.run("named('shots').model().setFilterFixedString('sh')")
    hidden = ai.fill(uid=uid(ai, 'cell "sh020"'), value="omitted")
    assert (hidden["value"], "hid the row" in hidden["warnings"][0]) == (None, True)
    assert [line for line in outline(ai) if "row A" in line] == [" row A|sh030|cy|30%", " row A|sh099|dee|10%"]
