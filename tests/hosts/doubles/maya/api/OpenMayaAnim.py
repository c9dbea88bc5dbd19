from types import SimpleNamespace

from .OpenMaya import MObject, _listen

MAnimMessage = SimpleNamespace(
    addAnimCurveEditedCallback=lambda function: _listen(
        "curves", lambda keys, data: function([*map(MObject, keys)], data)
    )
)
