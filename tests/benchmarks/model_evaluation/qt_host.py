"""Shows a file's `Panel` in a Qt application that runs the agent: `python qt_host.py AGENT_FOLDER FILE`.

Each line of stdin is a JSON list: `["reset"]`, `["state"]`, or `["use", "#name", value?]`. Each is answered on stdout
with the panel's `state()`. None of this goes through the agent, so it can judge what the agent did.
In a list or a tree the value is the text of the item to select. A further true or false ticks or unticks it instead.
"""

import json
import runpy
import sys
import threading
import traceback

from PySide6 import QtCore, QtWidgets


class Window(QtWidgets.QMainWindow):
    asked = QtCore.Signal(str)
    abandoned = QtCore.Signal()

    def __init__(self, page):
        super().__init__(windowTitle=page["TITLE"])
        self.new_panel = page["Panel"]
        self.setCentralWidget(self.new_panel())
        self.resize(720, 720)
        self.asked.connect(self.answer, QtCore.Qt.QueuedConnection)
        self.abandoned.connect(self.close, QtCore.Qt.QueuedConnection)

    def listen(self):
        for line in sys.stdin:
            self.asked.emit(line)
        self.abandoned.emit()

    def answer(self, line):
        command, *arguments = json.loads(line)
        try:
            if command == "reset":
                self.reset()
            elif command == "use":
                self.use(*arguments)
            answer = {"state": self.centralWidget().state()}
        except Exception:
            answer = {"error": traceback.format_exc()}
        print(json.dumps(answer), flush=True)

    def reset(self):
        while popup := QtWidgets.QApplication.activePopupWidget():
            popup.close()
        self.setCentralWidget(self.new_panel())
        self.centralWidget().show()

    def use(self, selector, value=None, ticked=None):
        widget = self.centralWidget().findChild(QtWidgets.QWidget, selector.removeprefix("#"))
        assert widget.isVisible() and widget.isEnabled(), "a person could not use this widget now"
        if value is None:
            widget.click()
        elif isinstance(widget, QtWidgets.QTabWidget):
            widget.setCurrentIndex([widget.tabText(index) for index in range(widget.count())].index(value))
        elif isinstance(widget, QtWidgets.QComboBox):
            widget.setCurrentText(value)
        elif isinstance(widget, QtWidgets.QAbstractSpinBox | QtWidgets.QAbstractSlider):
            widget.setValue(json.loads(value))
        elif isinstance(widget, QtWidgets.QListWidget | QtWidgets.QTreeWidget):
            (item,) = widget.findItems(value, QtCore.Qt.MatchExactly | QtCore.Qt.MatchRecursive)
            if ticked is None:
                widget.setCurrentItem(item)
            else:
                tick = QtCore.Qt.Checked if ticked else QtCore.Qt.Unchecked
                widget.model().setData(widget.indexFromItem(item), tick.value, QtCore.Qt.CheckStateRole)
        else:
            widget.setText(value)


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    import sceneport_agent

    application = QtWidgets.QApplication([])
    window = Window(runpy.run_path(sys.argv[2]))
    window.show()
    sceneport_agent.start()
    threading.Thread(target=window.listen, daemon=True).start()
    application.exec()
