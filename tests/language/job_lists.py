"""Lists of render jobs that show only some of their rows. `log` holds the number of each job that was acted on."""

import json

_JOBS = """<title>Farm</title><h1>Jobs</h1><script>
    log = []; ticked = new Set(); looks = 0;
    jobs = JOBS.map(([name, state], id) => ({id, name, state}));
    act = id => log.push(id);
    later = work => work();
    extra = job => "";
    row = job => `<tr style="height: ${job.height ?? 30}px"><td>${job.name}<td>${job.state}<td>${extra(job)}
        <td><button onclick="act(${job.id}); draw()">Retry</button>`;
    </script>"""
_TABLE = "<table id=grid style='border-spacing: 0'><thead><tr><th>Job<th>State<th>Age<th><tbody id=rows></table>"

BARE_BUTTONS = "<button id=back onclick='turn(-1)'>Previous</button><button id=on onclick='turn(1)'>Next</button>"
BUTTONS = f"<nav>{BARE_BUTTONS}</nav>"

# Scripts that change how a list behaves.
SLOW = "later = work => setTimeout(work, 400)"
TICKING = "extra = job => `${++looks} s`"
DELETING = "act = id => { log.push(id); jobs = jobs.filter(job => job.id !== id) }"
REUSING = """draw = () => {
    const first = Math.min(Math.floor(view.scrollTop / 30), jobs.length - 14);
    room.style.padding = `${30 * first}px 0 ${30 * (jobs.length - first - 14)}px`;
    if (!rows.rows.length) rows.innerHTML = jobs.slice(0, 14).map(row).join("");
    jobs.slice(first, first + 14).forEach((job, n) => {
        const [name, state, age, action] = rows.rows[n].cells;
        [name.textContent, state.textContent] = [job.name, job.state];
        action.firstChild.onclick = () => act(job.id);
    });
}"""


def jobs(count, failed):
    return [(f"job_{n}", "failed" if n in failed else "done") for n in range(count)]


def _page(rows, body, script):
    return f"{_JOBS.replace('JOBS', json.dumps(rows))}{body}<script>{script}; draw()</script>"


def paged(rows, script="", pager=BUTTONS):
    own = """page = 0; size = 3; leave = () => {};
        pages = () => Math.ceil(jobs.length / size);
        mark = () => { back.disabled = !page; on.disabled = page >= pages() - 1 };
        draw = () => { rows.innerHTML = jobs.slice(size * page, size * page + size).map(row).join(""); mark() };
        turn = by => { page = Math.max(0, Math.min(page + by, pages() - 1)); leave(); later(draw) };"""
    return _page(rows, _TABLE + pager, own + script)


def growing(rows, script="", label="Load more"):
    own = """loaded = 3; leave = () => {};
        draw = () => { rows.innerHTML = jobs.slice(0, loaded).map(row).join(""); on.hidden = loaded >= jobs.length };"""
    button = f"<button id=on onclick='leave(); later(() => {{ loaded += 3; draw() }})'>{label}</button>"
    return _page(rows, _TABLE + button, own + script)


def virtual(rows, script=""):
    own = """height = some => some.reduce((sum, job) => sum + (job.height ?? 30), 0);
        leave = () => {};
        draw = (shown = row) => {
            const above = y => jobs.filter((job, n) => height(jobs.slice(0, n + 1)) <= y).length;
            const [first, end] = [above(view.scrollTop), above(view.scrollTop + 240) + 1];
            room.style.paddingTop = `${height(jobs.slice(0, first))}px`;
            room.style.paddingBottom = `${height(jobs.slice(end))}px`;
            rows.innerHTML = jobs.slice(first, end).map(shown).join("");
        };
        at = 0;
        view.onscroll = () => { if (at !== view.scrollTop) { at = view.scrollTop; leave(); later(() => draw()) } };
        setInterval(view.onscroll, 10);  /* a busy machine sends the event late */"""
    style = "height: 240px; overflow: auto; overflow-anchor: none"
    view = f"<div id=view style='{style}'><div id=room>{_TABLE}</div></div>"
    return _page(rows, view, own + script)
