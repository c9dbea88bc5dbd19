"""An artist at the sidebar of a real window, with a mouse and eyes.

Blender does not tell where its buttons are, so the theme paints them in one colour, which is looked for on the screen.
"""

import json
import os
import re
import subprocess
import time

from PIL import ImageChops, ImageGrab

from tests.support.programs import require_program
from tests.support.waiting import wait_until

ROW = 20  # pixels
TAB_FROM_TOP = 185
READING_S = 0.6  # the panel ignores a click on what has only just appeared

SET_UP = """
from sceneport_agent.hosts.blender import addon
from sceneport_agent.hosts.blender.ui import panel, text
addon.register()
bpy.context.preferences.view.show_tooltips = False
bpy.context.preferences.system.viewport_aa = "OFF"  # without a graphics card, drawing is most of the time
bpy.context.preferences.system.use_region_overlap = False
for widget in ("wcol_tool", "wcol_menu"):
    colours = getattr(bpy.context.preferences.themes[0].user_interface, widget)
    colours.inner = colours.inner_sel = (1, 0, 1, 1) if widget == "wcol_tool" else (0, 1, 1, 1)
    colours.roundness = 0

import json, os
drawn = {"count": 0, "lines": []}
wrap = text._lines
text._lines = lambda *given: drawn["lines"].extend(wrap(*given)) or wrap(*given)

def tell(*_):
    with open(REPORT + ".draft", "w") as file:
        json.dump(drawn, file)
    os.replace(file.name, REPORT)

tell()
panel.SCENEPORT_PT_sidebar.prepend(lambda *_: drawn.update(count=drawn["count"] + 1, lines=[]))
panel.SCENEPORT_PT_sidebar.append(tell)
"""
VIEW = "next(each for each in bpy.context.window_manager.windows[0].screen.areas if each.type == 'VIEW_3D')"


class Sidebar:
    def __init__(self, window, folder):
        self.window = window
        self._report = folder / "drawn.json"
        window.artist(f"REPORT = {str(self._report)!r}\n{SET_UP}", push=False)

    def open(self):
        showing = f"view = {VIEW}.spaces[0]; view.show_region_ui, view.overlay.show_overlays = True, False"
        self.window.artist(showing, push=False)

        def pick_the_tab():
            _, top, right, _ = self.region("UI")
            self.click_at(right - ROW // 2, top + TAB_FROM_TOP)
            return self.drawn()["count"]

        wait_until(pick_the_tab, "the Sceneport tab")

    def region(self, kind):
        return self.window.read(
            f"w = bpy.context.window_manager.windows[0]; r = next(r for r in {VIEW}.regions if r.type == '{kind}')\n"
            f"left, bottom = w.x + r.x, {self.screen().height} - w.y - r.y\n"
            "[left, bottom - r.height, left + r.width, bottom]"
        )

    def drawn(self):
        """How often the panel was drawn, and its wrapped text. Asking the agent would itself cause a redraw."""
        return json.loads(self._report.read_text())

    def shows(self, words):
        """Waits for them, wherever the lines are broken."""
        wait_until(lambda: "".join(words.split()) in "".join("".join(self.drawn()["lines"]).split()), repr(words))

    def screen(self):
        return ImageGrab.grab(xdisplay=self.window.display).convert("RGB")

    def buttons(self, box, menus=False):
        """The left, top, right and bottom of each, in reading order."""
        red, green, blue = self.screen().crop(box).split()
        high, low = (green, red) if menus else (red, green)
        mask = ImageChops.subtract(ImageChops.darker(high, blue), low).point(lambda value: value > 60)
        pixels, width, found = mask.tobytes(), mask.width, []
        for run in re.finditer(b"\x01{14,}", pixels):
            top, left = divmod(run.start(), width)
            if not any(each[0] - 2 <= left < each[2] and top <= each[3] + 1 for each in found):
                height = max(pixels[run.start() + inset :: width].index(0) for inset in range(3))
                found.append((left, top, left + len(run[0]), top + height))
        return [(box[0] + left, box[1] + top, box[0] + right, box[1] + bottom) for left, top, right, bottom in found]

    def answers(self, box=None):
        """Apply and Discard, or Approve and Decline: the only buttons that are taller than a row."""
        return wait_until(
            lambda: [each for each in self.buttons(box or self.region("UI")) if each[3] - each[1] > ROW + 1], "answers"
        )

    def small_buttons(self):
        """Those with only an icon: the arrows, and Revert."""
        return wait_until(lambda: [each for each in self.buttons(self.region("UI")) if each[2] - each[0] < 1.5 * ROW])

    def click(self, button):
        left, top, right, bottom = button
        time.sleep(READING_S)
        self.click_at((left + right) // 2, (top + bottom) // 2)

    def xdotool(self, *words):
        command = [require_program("xdotool"), *map(str, words)]
        subprocess.run(command, env={**os.environ, "DISPLAY": self.window.display}, check=True)
        for _ in range(2):  # a turn of Blender's loop for the event, and one for the drawing
            self.window.artist("pass", push=False)

    def click_at(self, x, y):
        self.xdotool("mousemove", x + 1, y, "mousemove", x, y)
        self.xdotool("click", 1)

    def press_in_view(self, keys):
        left, _, _, bottom = self.region("WINDOW")
        self.xdotool("mousemove", left + 5 * ROW, bottom - 2 * ROW)
        self.xdotool("key", keys)
