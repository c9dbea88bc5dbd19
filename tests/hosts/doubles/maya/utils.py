import strict

from . import scene


def executeDeferred(fn):
    """Without a window, it runs at once on the caller's thread. Likely, Maya is never idle during playback."""
    if scene.session.playing:
        scene.session.idle_queue.append(fn)
    else:
        strict.post(fn) if strict.windowed else fn()


strict.hold_to_stubs(__name__, any_thread=["executeDeferred"])
