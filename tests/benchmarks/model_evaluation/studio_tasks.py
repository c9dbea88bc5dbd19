"""Tuning tasks for `ai_act`, most of which do not name a control as the page does. They are model-labelled."""

from .kinds import Act


def _select(asset):
    return f"#{asset} input"


def _rebuild(asset):
    return f"#{asset} button:first-child"


def _toggle_lock(asset):
    return f"#{asset} button:last-child"


def _applied(text, outcome, *steps):
    return Act(text, outcome, [*steps, "#apply"])


def _in_preview(text, outcome, *steps):
    return Act(text, outcome, [("#tabs", "Preview"), *steps])


BROKEN = ["cart_08", "goat_09", "knight_02", "rope_03"]

STUDIO_TASKS = {
    "library.html": [
        Act("lock sword_07", {"sword_07/locked": True}, [_toggle_lock("sword_07")]),
        Act("search for 'lantern'", {"view/query": "lantern"}, [("#query", "lantern")]),
        Act("I only want to see the props", {"view/type": "Prop"}, [("#kind", "Prop")]),
        Act("sort the list so the biggest files come first", {"view/order": "size down"}, ["#by-size button"] * 2),
        Act("rebuild whatever is broken", {f"{name}/status": "building" for name in BROKEN}, [*map(_rebuild, BROKEN)]),
        Act("kick off a rebuild of Dilan's broken asset", {"goat_09/status": "building"}, [_rebuild("goat_09")]),
        Act("lock the heaviest asset", {"market_08/locked": True}, [_toggle_lock("market_08")]),
        Act("one asset is still locked, free it up", {"mill_04/locked": False}, [_toggle_lock("mill_04")]),
        Act(
            "publish barrel_02 and tower_04",
            {"barrel_02/status": "published", "tower_04/status": "published"},
            [_select("barrel_02"), _select("tower_04"), "#publish"],
        ),
        Act(
            "hand queen_04 over to Amara",
            {"queen_04/owner": "Amara"},
            [_select("queen_04"), "#assign", ("#owner", "Amara"), "#assignOk"],
        ),
        Act(
            "we don't need fence_10 any more, trash it",
            {"fence_10/status": None, "fence_10/owner": None, "fence_10/locked": None},
            [_select("fence_10"), "#discard", "#deleteOk"],
        ),
    ],
    "delivery.html": [
        _applied("set Codec to DNxHR and click Apply", {"codec": "DNxHR"}, ("#codec", "DNxHR")),
        _applied("set the quality to 85 and apply", {"quality": "85"}, ("#quality", "85")),
        _applied("the client wants it in 4K", {"resolution": "2160"}, "[value='2160']"),
        _applied("add four more frames of handles, then apply", {"handles": "12"}, ("#handles", "12")),
        _applied(
            "ProRes 4444, no slate, quality all the way up, and save that",
            {"codec": "ProRes 4444", "slate": False, "quality": "100"},
            ("#codec", "ProRes 4444"),
            "#slate",
            ("#quality", "100"),
        ),
        _applied("show the timecode on the picture and apply it", {"timecode": True}, "#overlays", "#timecode"),
        _applied(
            "watermark it with 'Work in progress' and apply",
            {"watermark": True, "wording": "Work in progress"},
            "#overlays",
            "#watermark",
            ("#wording", "Work in progress"),
        ),
        _applied("make the delivery silent", {"audio": False}, "#soundTab", "#audio"),
        _applied("switch to surround sound and apply", {"channels": "5.1"}, "#soundTab", ("#channels", "5.1")),
        _applied("keep the link alive for two weeks, and apply", {"expiry": "14"}, "#transferTab", ("#expiry", "14")),
        _applied("turn notifications back on and apply the change", {"quiet": False}, "#transferTab", "#quiet"),
    ],
    "dailies.html": [
        Act("turn on Loop", {"loop": True}, ["#loop"]),
        Act("request changes on cd070", {"cd070": "changes requested"}, ["#cd070 .retake"]),
        Act("open the Playlist menu and click Export as PDF", {"log": "Exported as PDF."}, ["#more", "#pdf"]),
        Act("play at half speed, on repeat", {"speed": "0.5×", "loop": True}, [("#speed", "0.5×"), "#loop"]),
        Act("sign off the last clip", {"cd090": "approved"}, ["#cd090 .approve"]),
        Act("send Felix's lighting back for another pass", {"ab140": "changes requested"}, ["#ab140 .retake"]),
        Act(
            "approve everything that isn't by Noor or Felix",
            {"cd030": "approved", "cd090": "approved"},
            ["#cd030 .approve", "#cd090 .approve"],
        ),
        Act(
            "leave a note on ab150 saying 'Edge flickers, check the matte'",
            {"ab150/comments": "Edge flickers, check the matte"},
            [("#ab150 textarea", "Edge flickers, check the matte"), "#ab150 .post"],
        ),
        Act(
            "call this playlist Reel 2 finals",
            {"title": "Reel 2 finals"},
            ["#more", "#rename", ("#newTitle", "Reel 2 finals"), "#save"],
        ),
        Act("get me the playlist as a spreadsheet", {"log": "Exported as CSV."}, ["#more", "#csv"]),
    ],
    "lighting.qt.py": [
        Act("untick Rim", {"Rim/on": False}, [("#tree", "Rim", False)]),
        Act("select Key and set Power to 950", {"Key/watts": 950}, [("#tree", "Key"), ("#power", "950")]),
        Act("make the fill twice as strong", {"Fill/watts": 400}, [("#tree", "Fill"), ("#power", "400")]),
        Act(
            "switch off all the outdoor lights",
            {"Sun/on": False, "Sky/on": False},
            [("#tree", "Sun", False), ("#tree", "Sky", False)],
        ),
        Act(
            "delete the weakest interior light",
            {"Fill/on": None, "Fill/watts": None},
            [("#tree", "Fill"), "#remove", "#yes"],
        ),
        _in_preview("on the Preview tab, set Haze to 45", {"haze": 45}, ("#haze", "45")),
        _in_preview("look through the top-down camera", {"camera": "cam_overhead"}, ("#camera", "cam_overhead")),
        _in_preview(
            "use the quicker preview quality, without shadows", {"draft": True, "shadows": False}, "#draft", "#shadows"
        ),
    ],
}
