"""The windows that the tests use. They run inside the application, on Python 3.7 or later."""

# ruff: noqa: F401 (the code that tests send uses these names too)

import gc
import time

try:
    from PySide6 import QtCore, QtGui, QtUiTools, QtWidgets
    from PySide6.QtGui import QAction, QShortcut
except ImportError:
    from PySide2 import QtCore, QtGui, QtUiTools, QtWidgets
    from PySide2.QtWidgets import QAction, QShortcut

Qt = QtCore.Qt

heard = []  # what the tools' slots were told
kept = {}  # the open windows, by name


def show(window, name="tool", title=None):
    kept[name] = window
    window.setWindowTitle(title or window.windowTitle() or name)
    window.show()
    return window


def close_all():
    for window in QtWidgets.QApplication.topLevelWidgets():
        window.hide()
    kept["closing"] = QtCore.QObject()
    QtCore.QTimer.singleShot(15, forget_all)


def forget_all():
    while kept:
        kept.popitem()[1].deleteLater()


def named(name):
    return next(
        each for each in QtWidgets.QApplication.allWidgets() if each.objectName() == name and each.window().isVisible()
    )


def made(kind, name, *arguments):
    widget = kind(*arguments)
    widget.setObjectName(name)
    return widget


def column(*widgets, kind=QtWidgets.QWidget, name=""):
    holder = made(kind, name)
    layout = QtWidgets.QVBoxLayout(holder)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


def button(name, slot=None):
    widget = made(QtWidgets.QPushButton, name.replace("&", "").lower().replace(" ", "_"), name)
    widget.clicked.connect(lambda *_: slot() if slot else heard.append(name))
    return widget


def action(text, parent, shortcut=""):
    made_action = made(QAction, text.replace("&", "").lower().replace(" ", "_"), text, parent)
    made_action.setShortcut(shortcut)
    made_action.triggered.connect(lambda *_: heard.append(text))
    return made_action


def run(dialog, *where):
    return (dialog.exec if hasattr(dialog, "exec") else dialog.exec_)(*where)


def tell(name):
    return lambda *values: heard.append([name, *values])


class Publisher(QtWidgets.QMainWindow):
    """One of each common control."""

    def __init__(self):
        super().__init__()
        self.setObjectName("publisher")
        self.setWindowTitle("Publisher")
        menu = self.menuBar().addMenu("&File")
        menu.addAction(action("&Save", self, "Ctrl+S"))
        menu.addMenu("Recent").addAction(action("Shot 10", self))
        tabs = made(QtWidgets.QTabWidget, "tabs")
        tabs.addTab(self._form(), "&Asset")
        tabs.addTab(column(made(QtWidgets.QPlainTextEdit, "notes"), button("Clear notes")), "Notes")
        publish = button("Publish")
        publish.setToolTip("Sends it to <b>review</b>")
        locked = button("Locked")
        locked.setEnabled(False)
        self.setCentralWidget(column(tabs, made(QtWidgets.QLabel, "state", "<b>Ready</b> to go"), publish, locked))

    def _form(self):
        name, password = made(QtWidgets.QLineEdit, "name"), made(QtWidgets.QLineEdit, "key", "hunter2")
        name.editingFinished.connect(lambda: heard.append(["name", name.text()]))
        password.setEchoMode(QtWidgets.QLineEdit.Password)
        kind = made(QtWidgets.QComboBox, "kind")
        kind.addItems(["Model", "Rig", "Look"])
        kind.activated.connect(lambda *_: heard.append(["kind", kind.currentText()]))
        version, scale = made(QtWidgets.QSpinBox, "version"), made(QtWidgets.QDoubleSpinBox, "scale")
        version.setRange(1, 99)
        version.setPrefix("v")
        quality = made(QtWidgets.QSlider, "quality", Qt.Horizontal)
        quality.sliderReleased.connect(lambda: heard.append(["quality", quality.value()]))
        due = made(QtWidgets.QDateEdit, "due", QtCore.QDate(2020, 1, 1))
        due.setDisplayFormat("yyyy-MM-dd")
        page = QtWidgets.QWidget()
        form = QtWidgets.QFormLayout(page)
        labels = ["&Name:", "Farm key", "Kind", "Version", "Scale", "Quality", "Due"]
        for label, field in zip(labels, [name, password, kind, version, scale, quality, due]):  # noqa: B905
            form.addRow(label, field)
        form.addRow(made(QtWidgets.QCheckBox, "final", "Final"))
        return page


def with_bar_action():
    window = Publisher()
    window.menuBar().addAction(action("Farm", window))
    return window


class Rows(QtCore.QAbstractTableModel):
    """Counts how often it is read."""

    def __init__(self, count, parent=None):
        super().__init__(parent)
        self.count, self.reads = count, 0

    def rowCount(self, parent=None):
        return 0 if parent is not None and parent.isValid() else self.count

    def columnCount(self, parent=None):
        return 3

    def headerData(self, section, orientation, role=Qt.DisplayRole):
        return (
            ("Shot", "Artist", "Frames")[section] if role == Qt.DisplayRole and orientation == Qt.Horizontal else None
        )

    def data(self, index, role=Qt.DisplayRole):
        if role != Qt.DisplayRole:
            return None
        self.reads += 1
        return (f"sh{index.row() + 1:06}", "ana", index.row() % 100)[index.column()]


def shots(count, kind=QtWidgets.QTableView):
    view = made(kind, "shots")
    view.setModel(Rows(count, view))
    view.clicked.connect(lambda index: heard.append(["row", index.row() + 1]))
    view.resize(420, 300)
    return view


class FetchedRows(Rows):
    """Its server has more rows, and has not sent them yet."""

    def canFetchMore(self, parent):
        return True


def fetched_shots():
    view = made(QtWidgets.QTableView, "shots")
    view.setModel(FetchedRows(10, view))
    return view


def sparse_shots():
    """Blank cells come before those that hold a widget or a tick, and a note has the bar that parts cells."""
    table = made(QtWidgets.QTableWidget, "shots", 2, 5)
    table.setHorizontalHeaderLabels(["Shot", "Note", "Status", "Final", "Artist"])
    for row, (shot, note, status) in enumerate([("sh010", "day | rain", "approved"), ("sh020", "", "failed")]):
        for column, text in enumerate([shot, note, "", "", "ana"]):
            table.setItem(row, column, QtWidgets.QTableWidgetItem(text))
        table.item(row, 3).setCheckState(Qt.Unchecked)
        table.setCellWidget(row, 2, made(QtWidgets.QLineEdit, "", status))
    table.resize(600, 200)
    return table


def assets():
    tree = made(QtWidgets.QTreeWidget, "assets")
    tree.setHeaderLabels(["Asset", "Owner"])
    tree.setSelectionMode(QtWidgets.QAbstractItemView.ExtendedSelection)
    for name, parts in (("Props", ["Chair", "Lamp"]), ("Sets", ["Attic"])):
        group = QtWidgets.QTreeWidgetItem(tree, [name, ""])
        for part in parts:
            item = QtWidgets.QTreeWidgetItem(group, [part, "ana"])
            item.setCheckState(0, Qt.Unchecked)
            item.setFlags(item.flags() | Qt.ItemIsEditable)
    return tree


def names_list(name, *names):
    view = made(QtWidgets.QListWidget, name)
    view.addItems(list(names))
    view.setDragDropMode(QtWidgets.QAbstractItemView.DragDrop)
    view.setDefaultDropAction(Qt.MoveAction)
    return view


def texts_of(view):
    return [view.item(number).text() for number in range(view.count())]


def ask(parent=None):
    answer = QtWidgets.QMessageBox.question(parent, "Overwrite", "Replace v3 of Chair?")
    heard.append("yes" if answer == QtWidgets.QMessageBox.Yes else "no")


def work(seconds):
    """As tools do that keep their window alive without a thread."""
    ends = time.monotonic() + seconds
    while time.monotonic() < ends:
        QtWidgets.QApplication.processEvents()
        time.sleep(0.005)
    heard.append("worked")


def built_in_cpp(kind, name, parent=None):
    """A widget that no Python code made, as the host's own are."""
    return QtUiTools.QUiLoader().createWidget(kind, parent, name)


def many_widgets(count):
    window = QtWidgets.QWidget()
    grid = QtWidgets.QGridLayout(window)
    kinds = (QtWidgets.QLabel, QtWidgets.QLineEdit, QtWidgets.QPushButton, QtWidgets.QCheckBox)
    for number in range(count):
        grid.addWidget(kinds[number % 4](f"item {number}"), number // 20, number % 20)
    return window
