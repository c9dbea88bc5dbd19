"""The tasks, by page. They and their expected outcomes are model-labelled. The prompts are tuned on these."""

from pathlib import Path

from .kinds import Act, Assert, DccAction, Query
from .studio_tasks import STUDIO_TASKS

PAGES = Path(__file__).with_name("pages")


def _form(job="sh010_beauty", samples=64, engine="Cycles", denoise=True, blur=False, note="Nothing queued"):
    fields = "[job.value, samples.value, engine.value, denoise.checked, motion.checked, note.textContent].join()"
    return f"{fields} === '{job},{samples},{engine},{str(denoise).lower()},{str(blur).lower()},{note}'"


def _statuses(*statuses):
    return f"shots.map(shot => shot.status).join() === '{','.join(statuses)}'"


TASKS = {
    "render.html": [
        Assert("Denoise is switched on", True),
        Assert("The engine is Cycles", True),
        Assert("Motion blur is switched on", False),
        Assert("The job has 128 samples", False),
        Assert("A job has been queued", False),
        Query("the job's name", "string", "sh010_beauty"),
        Query("the samples and the engine", "{samples: number, engine: string}", {"samples": 64, "engine": "Cycles"}),
        Query("whether motion blur is on", "boolean", False),
        Act("set the samples to 256", _form(samples=256)),
        Act("switch on motion blur", _form(blur=True)),
        Act("choose the Eevee engine", _form(engine="Eevee")),
        Act("name the job sh020_fx and submit it", _form(job="sh020_fx", note="Queued sh020_fx at 64 samples")),
    ],
    "shots.html": [
        Assert("The table lists three shots", True),
        Assert("sh010 is approved", True),
        Assert("Every shot is approved", False),
        Assert("sh020 belongs to Mika", False),
        Assert("The table lists sh040", False),
        Query("the names of all shots", "string[]", ["sh010", "sh020", "sh030"]),
        Query("the artist of sh020", "string", "Jonas"),
        Query("how many shots are in review", "integer", 2),
        Act("filter for 'Jonas'", "filter.value === 'Jonas' && " + _statuses("approved", "in review", "in review")),
        Act("show only Mika's shots", "filter.value === 'Mika' && " + _statuses("approved", "in review", "in review")),
        Act("approve sh030", _statuses("approved", "in review", "approved")),
        Act("approve every shot that is in review", _statuses("approved", "approved", "approved")),
    ],
    "notes.html": [
        Assert("There is a note about a shadow", True),
        Assert("The Open tab is selected", True),
        Assert("The list of notes is empty", False),
        Assert("There is a note about the sound", False),
        Assert("An error message is shown", False),
        Query("the notes in the list", "string[]", ["Fix the shadow", "Slow the camera"]),
        Query("the page's heading", "string", "Review notes"),
        Query("the number of notes in the list", "{count: number}", {"count": 2}),
        Act("go to the Closed tab", "tab === 'closed' && notes.open.length === 2"),
        Act("close all notes", "notes.open.length === 0 && notes.closed.length === 3"),
        Act("type 'Check the fog' as the new note, but do not add it", "draft.value === 'Check the fog'"),
        Act("add the note 'More dust'", "notes.open.join() === 'Fix the shadow,Slow the camera,More dust'"),
    ],
    "farm.html": [
        Assert("Three jobs have failed", True),
        Assert("No job is named job_777", True),
        Assert("job_260 was submitted by Tomo", True),
        Assert("A warning says that a disk is nearly full", True),
        Assert("The Archive button cannot be pressed", True),
        Assert("Every failed job belongs to Ravi", False),
        Assert("job_131 has crashed", False),
        Assert("job_010 has more than 380 frames", False),
        Assert("Ines has no failed jobs", False),
        Query("the names of the jobs that have failed", "string[]", ["job_130", "job_260", "job_390"]),
        Query("who submitted job_212", "string", "Tomo"),
        Query("how many of Ravi's jobs are on hold", "integer", 26),
        Query("the job with the most frames", "string", "job_065"),
        Act("retry every failed job", {"job_130": "queued", "job_260": "queued", "job_390": "queued"}),
        Act("run Tomo's failed job again", {"job_260": "queued"}),
        Act("get rid of job_333", {"job_333": None}),
        Act("remove job_020 and confirm", {"job_020": None}),
        Act("set the machines to 12", {"machines": "12"}),
        Act("under Limits, use the graphics cards and have it send me an email", {"gpu": True, "mail": True}),
    ],
    "export.qt.py": [
        Assert("The frame rate is 24 fps", True),
        Assert("The crowd layer is ticked", False),
        Query("the frame rate", "integer", 24),
        Query("the names of the layers", "string[]", ["hero", "crowd"]),
        Act("set the frame rate to 30 and the folder to 'out/v2'", {"rate": 30, "folder": "out/v2"}),
        Act("tick the crowd layer", {"layer/1": True}),
        Act("choose USD, export and confirm", {"format": "USD", "exported": "USD"}),
    ],
    **STUDIO_TASKS,
    "room.bpy.py": [
        DccAction(
            "raise the selected object by 1.5",
            "near(objects['Globe'].location, (0, 4, 2.5))",
            ["objects/Globe/location"],
            "objects['Globe'].location.z = 2.5",
        ),
        DccAction(
            "hide both stools",
            "not objects['Stool_Left'].visible_get() and not objects['Stool_Right'].visible_get()",
            ["objects/Stool_*"],
            "objects['Stool_Left'].hide_viewport = objects['Stool_Right'].hide_viewport = True",
        ),
        DccAction(
            "add a cone named Hat at (2, -1, 0) and parent it to the desk",
            "objects['Hat'].parent.name == 'Desk' and near(objects['Hat'].matrix_world.translation, (2, -1, 0))",
            ["objects/Hat/*", "meshes/*", "objects/Desk/*", "scenes/*"],
            "bpy.ops.mesh.primitive_cone_add(location=(2, -1, -1))\n"
            "objects['Cone'].parent = objects['Desk']\nobjects['Cone'].name = 'Hat'",
        ),
        DccAction(
            "make the globe half as big",
            "near(objects['Globe'].scale, (0.5, 0.5, 0.5))",
            ["objects/Globe/scale"],
            "objects['Globe'].scale = (0.5, 0.5, 0.5)",
        ),
        DccAction(
            "give the desk the oak material",
            "objects['Desk'].active_material.name == 'Oak'",
            ["objects/Desk/*", "meshes/*"],
            "objects['Desk'].data.materials.append(bpy.data.materials['Oak'])",
        ),
        DccAction(
            "turn the lamp's power up to 250 watts",
            "objects['Lamp'].data.energy == 250",
            ["lights/*/energy"],
            "objects['Lamp'].data.energy = 250",
        ),
        DccAction(
            "rename the left stool to Seat, then rotate the desk by 45 degrees around Z",
            "objects['Seat'].location.x < 0 and near(objects['Desk'].rotation_euler, (0, 0, 0.7854))",
            ["objects/Seat/*", "objects/Stool_Left/*", "objects/Desk/rotation_euler", "scenes/*"],
            "objects['Stool_Left'].name = 'Seat'\nobjects['Desk'].rotation_euler.z = 0.7854",
        ),
    ],
}
