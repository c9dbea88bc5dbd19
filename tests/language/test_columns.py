"""However a table is built, each value is read in its own column."""

import pytest

from tests.support.scripted_model import result

HEAD = "<thead><tr><th>Shot<th>Note<th>Status<th>Artist<tbody>"
FIRST = "<tr><td>sh010<td>late<td>approved<td>ana"
ROWS = f"{FIRST}<tr><td>sh020<td><td>failed<td>bo"
SORTER = "<th aria-sort=none><button>{}</button>"
TABLES = {
    "a link after a blank": f"{HEAD}{FIRST}<tr><td>sh020<td><td><a href=#>failed</a><td><a href=#>bo</a>",
    "a field after a blank": f"{HEAD}{FIRST}<tr><td>sh020<td><td><select><option>failed</select><td>bo",
    "a cell with a state": f"{HEAD}{FIRST}<tr><td>sh020<td><td aria-invalid=true onclick=0>failed<td>bo",
    "two buttons in a cell": f"{HEAD}{FIRST}<tr><td>sh020<td><button>Add</button><button>Clear</button>"
    "<td><input value=failed><td>bo",
    "a bar in a text": f"{HEAD}{FIRST}<tr><td>sh020<td>day | rain<td>failed<td>bo",
    "a row with a label": f"{HEAD}{FIRST}<tr aria-label='Second row'><td>sh020<td><td>failed<td>bo",
    "a wide cell": f"{HEAD}{FIRST}<tr><td colspan=2>sh020<td>failed<td>bo",
    "a tall cell": f"{HEAD}<tr><td>sh010<td rowspan=2>late<td>approved<td>ana<tr><td>sh020<td>failed<td>bo",
    "a tall last cell": f"{HEAD}<tr><td>sh010<td><td>approved<td rowspan=0>bo<tr><td>sh020<td><td>failed",
    "titles that are buttons": f"<tr>{SORTER.format('Shot')}<th><th><button>Status</button><th>Artist{ROWS}",
    "a blank title": f"<thead><tr><th>Shot<td><th>Status<th>Artist<tbody>{ROWS}",
    "grouped titles": "<thead><tr><th rowspan=2>Shot<th colspan=3>Review<tr><th>Note<th>Status<th>Artist"
    f"<tr><td><input><td><td><button>Filter</button><td><tbody>{ROWS}",
}


@pytest.mark.parametrize("table", TABLES)
def test_each_value_is_read_in_its_own_column(guided, panel, table):
    page = panel(f"<table>{TABLES[table]}</table>")
    found = [page.ai_query(demand=f"the {column} of sh020", schema="string") for column in ("status", "artist")]
    assert [(each["result"], each["usage"]["model_calls"]) for each in found] == [("failed", 0), ("bo", 0)]


@pytest.mark.parametrize(
    ("cells", "lines"),
    [
        (["900 MB", "38 GB", "124 MB"], ["highest Cost: 38 GB (b)", "(c)", "total Cost: 39 GB"]),
        (
            ["45 min", "1 h 30 min", "900 s"],
            ["highest Cost: 1.5 h (b)", "lowest Cost: 0.25 h (c)", "total Cost: 2.5 h"],
        ),
    ],
)
def test_a_column_in_mixed_units_is_compared_and_added_for_the_model(guided, panel, cells, lines):
    rows = "".join(f"<tr><td>{name}<td>{cell}" for name, cell in zip("abc", cells, strict=True))
    page = panel(f"<table><tr><th>Job<th>Cost{rows}</table>")
    guided.will(lambda asked: result([line for line in lines if line in asked.text]))
    assert page.ai_query(demand="the highest and the total cost of the jobs", schema="string[]")["result"] == lines
