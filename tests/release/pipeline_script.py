"""Runs with the released client, and makes the call that each line of stdin describes."""

import json
import sys

import sceneport_agent

with sceneport_agent.connect() as dcc:
    print(sceneport_agent.__version__, flush=True)
    for line in sys.stdin:
        operation, args, kwargs = json.loads(line)
        try:
            answer = {"result": getattr(dcc, operation)(*args, **kwargs)}
        except sceneport_agent.SceneportError as error:
            answer = {"error": error.to_dict()}
        print(json.dumps(answer), flush=True)
