"""Each kind of control, judged by what the tool's own slots hear."""

from tests.support.mcp_client import refused
from tests.widgets.snapshots import outline, uid


def test_filling_a_form(qt, ai):
    qt.show("Publisher()")
    given = {"name": "椅子 & co", "kind": "rig", "version": "7", "scale": "1.5", "quality": "40", "due": "2024-03-04"}
    values = [ai.fill(selector=f"#{name}", value=value)["value"] for name, value in given.items()]
    assert values == ["椅子 & co", "Rig", "v7", "1.50", "40", "2024-03-04"]
    assert [ai.fill(selector="#final", value=each)["value"] for each in (True, True, False)] == [True, True, False]
    assert ai.fill(selector="#name", value="")["value"] == ""
    assert [each for each in qt.heard if each[0] != "name"] == [["kind", "Rig"], ["quality", 40]]
    assert [qt.heard[0], qt.heard[-1]] == [["name", "椅子 & co"], ["name", ""]]
    assert qt.run("named('version').value(), named('due').date().toString('d.M.yy')") == [7, "4.3.24"]


def test_a_value_that_does_not_fit_changes_nothing(qt, ai):
    qt.show("Publisher()")
    before = outline(ai)
    for name, value, code, words in [
        ("version", "100", "invalid_argument", "from 1 to 99"),
        ("version", "2.5", "invalid_argument", "whole number"),
        ("quality", "high", "invalid_argument", "from 0 to 99"),
        ("due", "tomorrow", "invalid_argument", "yyyy-MM-dd"),
        ("kind", "Rigg", "not_found", "Did you mean 'Rig'"),
        ("final", "maybe", "invalid_argument", "true or false"),
        ("publish", "x", "invalid_argument", "use click"),
    ]:
        with refused(code, words):
            ai.fill(selector=f"#{name}", value=value)
    assert outline(ai) == before


def test_a_field_that_refuses_the_text_says_so(qt, ai):
    qt.show("column(made(QtWidgets.QLineEdit, 'frame', '12'))")
    qt.run("named('frame').setValidator(QtGui.QIntValidator(named('frame')))")
    assert "did not take" in ai.fill(selector="#frame", value="twelve")["warnings"][0]
    assert "warnings" not in ai.fill(selector="#frame", value="13")


def test_tabs_options_and_keys(qt, ai):
    qt.show("Publisher()")
    ai.click(uid=uid(ai, 'option "Look"'))
    ai.click(selector="#kind")
    ai.click(uid=uid(ai, 'option "Rig"'))
    ai.click(uid=uid(ai, 'tab "Notes"'))
    ai.fill(selector="#notes", value="one\ntwo")
    for key in ("Control+A", "x", "Shift+y", "Enter", "Space", "Control+S"):
        ai.press_key(key=key)
    assert qt.run("named('notes').toPlainText()") == "xY\n "
    assert qt.heard == [["kind", "Look"], ["kind", "Rig"], "&Save"]
    assert ai.fill(selector="#tabs", value="Asset")["value"] == "Asset"
    assert qt.run("QtWidgets.QApplication.keyboardModifiers() == Qt.NoModifier")


def test_a_menu_bars_own_action_is_a_button(qt, ai):
    qt.show("with_bar_action()")
    assert outline(ai)[1:3] == [' menuitem "File"', ' button "Farm"']
    ai.click(uid=uid(ai, 'button "Farm"'))
    assert qt.heard == ["Farm"]


def test_menus(qt, ai):
    qt.show("Publisher()")
    ai.click(uid=uid(ai, 'menuitem "File"'))
    assert outline(ai)[-3:] == ['menu "File"', ' menuitem "Save"', ' menuitem "Recent"']
    ai.click(uid=uid(ai, 'menuitem "Recent"'))
    ai.click(selector="#shot_10")
    ai.click(uid=uid(ai, 'menuitem "File"'))
    ai.click(selector="#publish")  # closes the menu, as for a person
    assert qt.heard == ["Shot 10", "Publish"]
    assert 'menu "File"' not in outline(ai)


def test_a_context_menu_that_waits_in_its_own_loop(qt, ai):
    qt.show("""
view = shots(5)
def offer(point):
    menu = QtWidgets.QMenu()
    menu.addAction("Open")
    heard.append([view.indexAt(point).row() + 1, run(menu, view.mapToGlobal(point)).text()])
view.setContextMenuPolicy(Qt.CustomContextMenu)
view.customContextMenuRequested.connect(offer)
view""")
    assert "still_loading" not in ai.click(uid=uid(ai, "row sh000003"), button="right")
    ai.click(uid=uid(ai, 'menuitem "Open"'))
    assert qt.heard[-1] == [3, "Open"]


def test_hovering_shows_the_tooltip(qt, ai):
    qt.show("Publisher()")
    ai.hover(selector="#publish")
    assert outline(ai)[-1] == 'tooltip "Sends it to review"'
    assert qt.heard == []


def test_a_click_has_a_position_modifiers_and_a_count(qt, ai):
    qt.show("""
class Canvas(QtWidgets.QWidget):
    def mousePressEvent(self, event):
        held = QtWidgets.QApplication.keyboardModifiers(), event.modifiers()
        heard.append([event.pos().x(), event.pos().y(), held == (Qt.ShiftModifier,) * 2])
    def mouseDoubleClickEvent(self, event):
        heard.append("double")
canvas = made(Canvas, "canvas")
canvas.setFixedSize(100, 80)
column(canvas)""")
    assert outline(ai) == ['clickable "canvas"']
    ai.click(selector="Canvas", position=[7, 9], modifiers=["Shift"])
    ai.click(selector="Canvas", count=2)
    assert qt.heard == [[7, 9, True], [50, 40, False], "double"]
    with refused("not_actionable", "100 by 80"):
        ai.click(selector="Canvas", position=[500, 9], timeout=0.05)


def test_a_covered_widget_takes_no_click(qt, ai):
    qt.show("column(button('Under'))")
    qt.run("cover = button('Cover'); cover.setParent(kept['tool']); cover.resize(500, 500); cover.show()")
    with refused("not_actionable", "covered by QPushButton#cover"):
        ai.click(selector="#under", timeout=0.05)
    ai.click(selector="#under", force=True)
    assert qt.heard == ["Cover"]


def test_a_scroll_area(qt, ai):
    qt.show("""
area = QtWidgets.QScrollArea()
area.setWidget(column(*[button(f"B{number}") for number in range(60)]))
area""")
    assert ai.resize_page(width=220, height=150)["height"] == 150
    assert outline(ai)[0] == "group scrollable"
    assert ai.scroll(dy=100)["y"] == 100
    ai.click(selector="#b59")
    assert qt.heard == ["B59"]
    assert [ai.scroll(to="top")["moved"] for _ in range(2)] == [True, False]
    assert ai.take_screenshot(full_page=True)["height"] > 1000


def test_dragging_a_slider_and_a_splitter(qt, ai):
    qt.show("""
splitter = made(QtWidgets.QSplitter, "split")
splitter.addWidget(made(QtWidgets.QSlider, "slider", Qt.Horizontal))
splitter.addWidget(QtWidgets.QPlainTextEdit())
splitter.resize(500, 100)
splitter""")
    left = qt.run("named('split').sizes()[0]")
    ai.drag(uid=uid(ai, "separator"), dx=60)
    assert qt.run("named('split').sizes()[0]") == left + 60
    ai.drag(selector="#slider", dx=1000)
    assert qt.run("named('slider').value()") == 99


def test_drag_and_drop_moves_an_item(qt, ai):
    qt.show("column(names_list('todo', 'Chair', 'Lamp', 'Sofa'), names_list('done'), button('Other'))")
    ai.drag(uid=uid(ai, 'option "Lamp"'), to_selector="#done")
    assert qt.run("texts_of(named('todo')), texts_of(named('done'))") == [["Chair", "Sofa"], ["Lamp"]]
    ai.drag(uid=uid(ai, 'option "Chair"'), to_selector="#todo")
    assert qt.run("texts_of(named('todo'))") == ["Sofa", "Chair"]
    with refused("not_actionable", "no such drop"):
        ai.drag(uid=uid(ai, 'option "Sofa"'), to_selector="#other")
    assert qt.run("texts_of(named('todo'))") == ["Sofa", "Chair"]


def test_a_spin_box_takes_back_what_it_shows(qt, ai):
    qt.show("""
size = QtWidgets.QSpinBox(objectName="size", maximum=5000, suffix=" px", specialValueText="Auto")
size.setLocale(QtCore.QLocale("en_US"))
size.setGroupSeparatorShown(True)
scale = QtWidgets.QDoubleSpinBox(objectName="scale", locale=QtCore.QLocale("de_DE"))
column(size, scale)""")
    for selector, value in [("#size", "1,200 px"), ("#size", "Auto"), ("#scale", "2,50")]:
        assert ai.fill(selector=selector, value=value)["value"] == value
    assert ai.fill(selector="#scale", value="1.5")["value"] == "1,50"


def test_an_editable_combo_box_takes_the_start_of_an_option(qt, ai):
    qt.show("box = QtWidgets.QComboBox(editable=True); box.addItems(['Lamp', 'Chair'])\ncolumn(box)")
    for value in ("Ch", "cha", "Chair", "Stool"):
        done = ai.fill(selector="QComboBox", value=value)
        assert (done["value"], done.get("warnings")) == (value, None)


def test_a_toolbars_button_answers_to_its_actions_name(qt, ai):
    qt.show("window = QtWidgets.QMainWindow(); window.addToolBar('').addAction(action('Refresh', window))\nwindow")
    ai.click(selector="#refresh")
    assert qt.heard == ["Refresh"]
