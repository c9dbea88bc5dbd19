"""The part of maya.cmds for undo, files, time and the window."""

import pickle
from pathlib import Path

import strict

from maya import scene


def about(version=False, batch=False):
    return "2022" if version else not strict.windowed


def evalDeferred(function, lowestPriority=False):
    strict.post(function)


def undoInfo(query=False, openChunk=False, closeChunk=False, chunkName="", undoName=False, **flags):
    history = scene.history
    if query and flags.get("redoName"):
        return history.undone[-1][0] if history.undone else ""
    if query:
        return (history.done[-1][0] if history.done else "") if undoName else history.enabled
    if flags.get("state") is False:
        history.done.clear()
    history.enabled = flags.get("state", flags.get("stateWithoutFlush", history.enabled))
    return history.open(chunkName) if openChunk else history.close() if closeChunk else None


def undo():
    scene.history.step(scene.history.done, scene.history.undone)


def redo():
    scene.history.step(scene.history.undone, scene.history.done)


def file(path=None, query=False, **flags):
    session = scene.session
    if query:
        kind = ["mayaAscii" if session.path.endswith(".ma") else "mayaBinary"]
        answers = {
            "sceneName": "" if session.loaded_with_errors else session.path,
            "expandName": session.path or workspace("untitled"),
            "modified": scene.history.modified,
            "prompt": session.prompt,
            "type": kind,
        }
        return answers[next(iter(flags))]
    session.prompt = flags.get("prompt", session.prompt)
    session.rename_to_save = flags.get("renameToSave", session.rename_to_save)
    scene.history.modified = flags.get("modified", scene.history.modified)
    if flags.get("rename"):
        session.loaded_with_errors = False
        session.path = str(Path(workspace(), flags["rename"]))
    elif flags.get("exportAll"):
        Path(path).write_bytes(pickle.dumps(scene.state))
    elif flags.get("save"):
        if session.rename_to_save:
            raise RuntimeError("The scene must be renamed before it is saved.")
        Path(session.path).write_bytes(pickle.dumps(scene.state))
        scene.history.modified = False
        scene.fire("kAfterSave", None)
    elif flags.get("open"):
        scene.history.load(pickle.loads(Path(path).read_bytes()))
        session.path = path
        session.loaded_with_errors = any(each.reference and not Path(each.reference).exists() for each in scene.every())
        scene.fire("kAfterOpen", None)
    elif flags.get("newFile"):
        scene.new()
        scene.fire("kAfterNew", None)
    return session.path


def workspace(expandName="", **flags):
    return str(Path.home() / "maya/projects/default" / expandName)


def currentUnit(query=False, linear=False, angle=None):
    if not query:
        scene.session.angle, scene.session.unit = angle or scene.session.angle, linear or scene.session.unit
    return scene.session.unit if linear else scene.session.angle


def upAxis(query, axis):
    return "y"


def currentTime(frame=None, query=False):
    if not query:
        scene.session.frame = float(frame)
    return scene.session.frame


def playbackOptions(query, minTime=False, maxTime=False):
    return 1.0 if minTime else 120.0


def _in_window(answer):
    if not strict.windowed:
        strict.refuse(RuntimeError("There is no window."))
    return answer


def play(query, state):
    return _in_window(False)


def selectMode(query, component):
    return _in_window(False)


def getPanel(withFocus=False, visiblePanels=False, type=None):
    return _in_window("outlinerPanel1" if withFocus else ["modelPanel4"] + ["outlinerPanel1"] * visiblePanels)


def control(name, query, width=False, height=False):
    return _in_window(800 if width else 600)


def modelEditor(panel, query=False, edit=False, **flags):
    [(flag, value)] = flags.items()
    if edit:
        setattr(scene.session, flag, value)
    return _in_window(getattr(scene.session, flag, "default"))


def playblast(completeFilename, widthHeight, **flags):
    scene.one(_in_window(scene.session.camera))
    strict.write_png(completeFilename, *widthHeight)


def ogsRender(camera, width, height, **flags):
    settings = scene.one("defaultRenderGlobals").values
    strict.write_png(settings["imageFilePrefix"] + (".png" if settings["imageFormat"] == 32 else ".iff"), width, height)
