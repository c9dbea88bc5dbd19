"""A Qt application with a web panel and an agent, standing in for Maya. It runs on PySide2 and on PySide6."""

import sys
import time

try:
    from PySide6 import QtCore, QtWebEngineWidgets, QtWidgets
except ImportError:
    from PySide2 import QtCore, QtWebEngineWidgets, QtWidgets

from asset_api import AssetApi

from sceneport_agent.agent import Agent
from sceneport_agent.hosts.interfaces.host import Host, Timeline
from sceneport_agent.panels.panel_api import expose_api


class QtHost(Host):
    dcc_type, version, headless = "qt-test", QtCore.qVersion(), False
    selected = ()

    def attach(self, agent):
        self.timer = QtCore.QTimer()
        self.timer.timeout.connect(lambda: agent.queue.has_work and agent.queue.drain())
        self.timer.start(5)

    def detach(self):
        self.timer.stop()

    def scene_path(self):
        return None

    project_path = scene_path

    def is_modified(self):
        return False

    def object_names(self):
        return ["Cube", "Chair"]

    def find_objects(self, names):
        return {name: [name] if name in self.object_names() else [] for name in names}

    def selection(self):
        return list(self.selected)

    def select(self, names):
        self.selected = names

    def timeline(self):
        return Timeline(1, 1, 100, 24, False)

    def set_frame(self, frame):
        raise self.unsupported("timeline")

    def command(self, name, args, kwargs):
        raise self.unsupported("commands")

    def script_globals(self):
        return {"window": window}


class Window(QtCore.QObject):
    """What a test does to the application. Being a QObject, it also shows that inherited methods are not exposed."""

    def __init__(self):
        super().__init__()
        self.view = None

    def show(self, url):
        if self.view is None:
            self.view = QtWebEngineWidgets.QWebEngineView()
            self.view.resize(800, 600)
            self.view.loadFinished.connect(lambda: setattr(self, "loaded", True))
        self.loaded = False
        self.view.load(QtCore.QUrl(url))
        self.view.show()

    def has_loaded(self):
        return self.loaded

    def hide(self):
        self.view.hide()

    def close(self):
        self.view.deleteLater()
        self.view = None

    def block_while(self, path):
        """Once this call is answered, hold the main thread for as long as the file exists. It says when it begins."""

        def block():
            flag = QtCore.QFile(path)
            flag.open(QtCore.QIODevice.WriteOnly)
            flag.close()
            while flag.exists():
                time.sleep(0.01)

        QtCore.QTimer.singleShot(20, block)


application = QtWidgets.QApplication(["Studio"])
application.setQuitOnLastWindowClosed(False)
window = expose_api(Window(), "window")
expose_api(AssetApi())
window.show(sys.argv[1])
Agent(QtHost()).start()
application.exec_()
