from PySide6 import QtCore, QtWidgets

TITLE = "Light rig"
RIG = {"Interior": {"Key": 800, "Fill": 200, "Rim": 450}, "Exterior": {"Sun": 1500, "Sky": 300}}


class Panel(QtWidgets.QWidget):
    def __init__(self):
        super().__init__()
        self.lights = {}
        tabs = QtWidgets.QTabWidget(objectName="tabs")
        tabs.addTab(self.lights_tab(), "Lights")
        tabs.addTab(self.preview_tab(), "Preview")
        QtWidgets.QVBoxLayout(self).addWidget(tabs)

    def lights_tab(self):
        self.tree = QtWidgets.QTreeWidget(objectName="tree")
        self.tree.setHeaderLabels(["Light (ticked is on)", "Watts"])
        for group, lights in RIG.items():
            parent = QtWidgets.QTreeWidgetItem(self.tree, [group])
            parent.setFlags(QtCore.Qt.ItemIsEnabled)
            for name, watts in lights.items():
                self.lights[name] = QtWidgets.QTreeWidgetItem(parent, [name, str(watts)])
                self.lights[name].setCheckState(0, QtCore.Qt.Checked)
        self.tree.topLevelItem(0).setExpanded(True)
        self.power = QtWidgets.QSpinBox(objectName="power", maximum=5000, suffix=" W")
        self.chosen = QtWidgets.QGroupBox("Selected light", enabled=False)
        form = QtWidgets.QFormLayout(self.chosen)
        form.addRow("Power:", self.power)
        form.addRow(QtWidgets.QPushButton("Remove", objectName="remove", clicked=self.ask_to_remove))
        self.tree.itemSelectionChanged.connect(self.show_light)
        self.power.valueChanged.connect(lambda watts: self.tree.selectedItems()[0].setText(1, str(watts)))
        tab = QtWidgets.QWidget()
        column = QtWidgets.QVBoxLayout(tab)
        column.addWidget(self.tree)
        column.addWidget(self.chosen)
        return tab

    def preview_tab(self):
        self.camera = QtWidgets.QListWidget(objectName="camera")
        self.camera.addItems(["cam_wide", "cam_closeup", "cam_overhead"])
        self.camera.setCurrentRow(0)
        self.haze = QtWidgets.QSlider(QtCore.Qt.Horizontal, objectName="haze", maximum=100, value=20)
        self.draft = QtWidgets.QRadioButton("Draft (fast)", objectName="draft")
        self.shadows = QtWidgets.QCheckBox("Cast shadows", objectName="shadows", checked=True)
        tab = QtWidgets.QWidget()
        form = QtWidgets.QFormLayout(tab)
        form.addRow("Camera:", self.camera)
        form.addRow("Haze:", self.haze)
        form.addRow("Quality:", self.draft)
        form.addRow("", QtWidgets.QRadioButton("Final (slow)", checked=True))
        form.addRow(self.shadows)
        return tab

    def show_light(self):
        selected = self.tree.selectedItems()
        self.chosen.setEnabled(bool(selected))
        if selected:
            self.power.setValue(int(selected[0].text(1)))

    def ask_to_remove(self):
        name = self.tree.selectedItems()[0].text(0)
        box = QtWidgets.QMessageBox(self, text=f"Remove {name} from the rig?")
        box.setAttribute(QtCore.Qt.WA_DeleteOnClose)
        box.addButton(QtWidgets.QMessageBox.No)
        yes = box.addButton(QtWidgets.QMessageBox.Yes)
        yes.setObjectName("yes")
        yes.clicked.connect(lambda: self.remove(name))
        box.open()

    def remove(self, name):
        self.tree.setCurrentItem(None)
        light = self.lights.pop(name)
        light.parent().removeChild(light)

    def state(self):
        return {
            **{f"{name}/on": light.checkState(0) == QtCore.Qt.Checked for name, light in self.lights.items()},
            **{f"{name}/watts": int(light.text(1)) for name, light in self.lights.items()},
            "camera": self.camera.currentItem().text(),
            "haze": self.haze.value(),
            "draft": self.draft.isChecked(),
            "shadows": self.shadows.isChecked(),
            "asking": any(box.isVisible() for box in self.findChildren(QtWidgets.QMessageBox)),
        }
