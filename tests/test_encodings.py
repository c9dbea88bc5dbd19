"""Which encodings each kind of file may have. The samples are short, since that is where guessing goes wrong."""

import codecs
import json

import pytest

from sceneport.batch.inputs import read_list, read_script
from sceneport.building.stb.elements import read_xml
from sceneport.building.storage.document import Document
from sceneport.gallery.samples import read_source
from sceneport_agent import SceneportError
from sceneport_agent.studio.commands import PATH_VARIABLE, StudioCommands

UNICODE = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
MARK = "\ufeff"
JAPANESE = ["梁", "北", "1階", "A棟", "B地区", "φ", "ﾊﾘ①°", "A棟①±", "基礎梁°1階", "□-400×400"]
WESTERN = ["Bâtiment", "Größe", "Café", "m²", "Büro Süd", "Owner’s suite"]

COMMAND = '\nfrom sceneport_agent import command\n@command("studio.name")\ndef name():\n    return "{}"\n'
PYTHON_FILES = [  # how the file starts, its encoding, and a word in it
    ("", "utf-8", "梁é"),
    (MARK, "utf-8", "梁é"),
    (MARK, "utf-16-le", "梁é"),
    (MARK, "utf-16-be", "梁é"),
    (MARK + "# coding: utf-8", "utf-16-le", "梁é"),
    ("# coding: cp1252", "cp1252", "Ã©"),  # valid as UTF-8 too
    ("#!/usr/bin/env python\n# -*- coding: shift_jis -*-", "shift_jis", "表"),
    ("# vim: fileencoding=gbk", "gbk", "梁"),
]


def building(name):
    return json.dumps({"Levels": [{"Name": name, "Elevation": 0}]}, ensure_ascii=False)


def model(name, declared):
    return f'<?xml version="1.0" encoding="{declared}"?><ST_BRIDGE name="{name}"/>'


@pytest.fixture
def file(tmp_path):
    return tmp_path / "saved.py"


@pytest.fixture
def commands(file, monkeypatch):
    monkeypatch.setenv(PATH_VARIABLE, str(file))
    commands = StudioCommands()
    yield commands
    commands.unload()


@pytest.mark.parametrize(("mark", "encoding"), [*((m, e) for m in ("", MARK) for e in UNICODE), ("", "cp932")])
def test_a_building_is_read_and_saved_in_its_own_encoding(mark, encoding):
    for name in JAPANESE:
        document = Document.read((mark + building(name)).encode(encoding), "a.json")
        assert (document.value, document.encoding) == (json.loads(building(name)), encoding)
        edited, _ = document.saying(json.loads(building("柱")))
        assert edited.raw == (mark + building("柱")).encode(encoding)


@pytest.mark.parametrize("name", WESTERN)
def test_western_text_is_not_taken_for_shift_jis(name):
    with pytest.raises(SceneportError, match=r"encoding of a\.json.*line 1"):
        Document.read(building(name).encode("cp1252"), "a.json")


@pytest.mark.parametrize(
    "raw", [codecs.BOM_UTF8 + building("梁").encode("cp932"), building("梁").encode("utf-16")[:-1]]
)
def test_a_file_that_contradicts_its_mark_is_refused(raw):
    with pytest.raises(SceneportError, match="damaged"):
        Document.read(raw, "a.json")


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        *((declared, "cp932", "髙①") for declared in ("Shift_JIS", "x-sjis", "Windows-31J", "UTF-8", "unknown")),
        *(("Shift_JIS", encoding, "梁") for encoding in (*UNICODE, "utf-8-sig", "utf-16", "utf-32")),
        ("EUC-JP", "euc_jp", "梁"),
        ("GB2312", "gb2312", "梁"),
        ("windows-1252", "cp1252", "Owner’s"),
        ("ISO-8859-1", "latin-1", "Bâtiment"),
    ],
)
def test_st_bridge_follows_its_declaration_unless_it_is_unicode(declared, encoding, name):
    assert read_xml(model(name, declared).encode(encoding), "a.stb").get("name") == name


@pytest.mark.parametrize(("start", "encoding", "word"), PYTHON_FILES)
def test_every_reader_of_python_files_agrees(file, commands, start, encoding, word):
    source = start + COMMAND.format(word)
    file.write_bytes(source.replace("\n", "\r\n").encode(encoding))
    assert read_source(file) == source.lstrip(MARK)
    assert read_script(file).splitlines() == source.lstrip(MARK).splitlines()
    assert commands.load() == []
    assert commands.by_name["studio.name"].function() == word


def test_a_utf_16_script_keeps_its_line_ends_so_that_its_report_still_resumes(file):
    file.write_bytes("a = 1\r\n".encode("utf-16"))
    assert read_script(file) == "a = 1\r\n"


def test_studio_commands_load_despite_a_comment_in_another_encoding(file, commands):
    file.write_bytes((COMMAND.format("beam") + "# 梁\n").encode("cp932"))
    assert commands.load() == []
    assert commands.by_name["studio.name"].function() == "beam"


@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), *((MARK, each) for each in UNICODE)])
def test_a_list_of_scenes_may_be_any_unicode(file, mark, encoding):
    file.write_bytes(f"{mark}梁.blend\r\né.blend".encode(encoding))
    assert read_list(file) == ["梁.blend", "é.blend"]


@pytest.mark.parametrize("raw", ["é.blend".encode("cp1252"), "梁.blend".encode("cp932"), b".\0./a.blend\0", b"a.ma\0"])
def test_a_list_in_a_code_page_or_from_find_print0_is_refused(file, raw):
    file.write_bytes(raw)
    with pytest.raises(SceneportError, match="not UTF-8"):
        read_list(file)
