"""No state passes from one file to the next."""

import pytest

from tests.support.programs import toolchain_python

IN_PYTHON = """
import builtins, logging, sys
sys.path.insert(0, str(signs))
import studio_tools
seen = [
    'Left' in bpy.data.objects, 'left' in globals(), hasattr(builtins, 'left'), hasattr(sys, 'left'),
    hasattr(bpy, 'left'), 'LEFT' in os.environ, 'left' in sys.modules, 'left' in bpy.app.driver_namespace,
    os.getcwd() == str(signs), sys.path.count(str(signs)) > 1, bool(studio_tools.cache),
    any(each.name == 'left' for each in logging.root.handlers), print in bpy.app.handlers.frame_change_pre,
]
bpy.data.objects.new('Left', None)
left = builtins.left = sys.left = bpy.left = os.environ['LEFT'] = bpy.app.driver_namespace['left'] = 'yes'
sys.modules['left'] = type(sys)('left')
os.chdir(signs)
studio_tools.cache.append(shot)
handler = logging.NullHandler()
handler.name = 'left'
logging.root.addHandler(handler)
bpy.app.handlers.frame_change_pre.append(print)
import decimal
if not bpy.app.binary_path:  # the wheel. Whether Debian's Blender sees NumPy depends on PATH
    import numpy
    assert numpy.ones(2).sum() == decimal.Decimal(2)
time.altzone, patched = 'left', time.altzone == 'left'
[index for index, leaked in enumerate([*seen, patched]) if leaked]
"""

# Each shot looks for all of these, and then leaves one.
IN_THE_HOST = """
import threading
class Left(bpy.types.Operator):
    bl_idname, bl_label = 'studio.left', 'Left'
seen = [
    any(each.__name__ == '<lambda>' for each in bpy.app.handlers.load_post), hasattr(bpy.context.scene, 'left'),
    bpy.context.preferences.filepaths.save_version == 9, hasattr(bpy.types, 'STUDIO_OT_left'),
    any(each.name == 'left' for each in threading.enumerate()),
]
{
    'a': lambda: bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(lambda *_: None)),
    'b': lambda: setattr(bpy.types.Scene, 'left', bpy.props.IntProperty()),
    'c': lambda: setattr(bpy.context.preferences.filepaths, 'save_version', 9),
    'd': lambda: bpy.utils.register_class(Left),
    'e': lambda: threading.Thread(target=time.sleep, args=(600,), name='left').start(),
    'f': lambda: None,
}[shot]()
[index for index, leaked in enumerate(seen) if leaked]
"""


@pytest.mark.parametrize("build", ["program", "newest"])
def test_python_is_put_back_and_the_host_stays_warm(show, build, monkeypatch):
    if build == "newest":
        monkeypatch.setenv("SCENEPORT_BLENDER", str(toolchain_python("bpy-newest")))
    show.shots("a", "b", "c")
    (show.signs / "studio_tools.py").write_text("cache = []")
    show.run(IN_PYTHON, save=True)
    assert show.column("error") == dict.fromkeys("abc")
    assert show.column("result") == {"a": [], "b": [], "c": []}
    assert len(show.hosts()) == 1


def test_a_host_that_cannot_be_put_back_is_replaced(show):
    show.shots(*"abcdef")
    show.run(IN_THE_HOST)
    assert show.column("result") == {shot: [] for shot in "abcdef"}


def test_hosts_are_renewed_when_they_grow_or_have_served_long(show):
    show.shots(*"abcd")
    leak = (
        "import ctypes\nif shot == 'a': ctypes.pythonapi.Py_IncRef(ctypes.py_object(b'x' * 200_000_000))\nos.getpid()"
    )
    show.run(leak, max_growth_mb=150, renew_after=2)
    a, b, c, d = (show.column("result")[shot] for shot in "abcd")
    assert a != b == c != d
