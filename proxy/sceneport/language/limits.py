"""Every limit of size and time that the language tools keep."""

from sceneport_agent.limits import MB

TEXT_CHARS = 4000  # of an instruction, a demand or an assertion
SHAPE_CHARS = 20_000  # of the schema of a query
SHAPE_DEPTH = 20  # and its nesting

CALL_S = 300.0  # that one tool call may go on for; a step that has begun is never cut short
TAKE_BACK_S = 120.0  # for undoing a failed action
STEPS = 20  # in one action
DIRECT_STEPS = 100  # in one that needs no step-by-step planning, such as "retry every failed job"
GUIDED_STEPS = 12  # in one answer to a guided question
TURNS = 3  # dialogs and menus that one click may lead through
PICKS = 3  # questions about which control a clause means, each without the choices that have failed
PLACES_TRIED = 12  # tabs, collapsed sections and menus that are opened in search of a control
PAGES_TURNED = 30  # of a list, in search of its rows
NEW_ROWS_S = 5.0  # for a list's next rows to arrive, after its page is turned or it is scrolled
SAME_STEP = 2  # times that a step may run on a page that looks the same; more is a loop
CORRECTIONS = 2  # unusable answers and refused steps that the model may put right, in one call

REQUEST_S = 120.0  # for one whole answer of the endpoint
CONNECT_S = 10.0
RETRIES = 2  # after 408, 429, 5xx or a broken connection
FIRST_PAUSE_S = 0.25  # before a retry, doubled each time, unless Retry-After says otherwise
LONGEST_PAUSE_S = 30.0  # a longer Retry-After fails at once
REPLY_TOKENS = 4096  # leaves room for a model that thinks aloud
REASONING_TOKENS = 16_384  # once a model has used those up on reasoning, unless the user has set a number
SHORTEST_REPLY_TOKENS = 256  # an endpoint that has no room for such an answer is asked for half, down to this
REPLY_BYTES = 4 * MB

PAGE_CHARS = 24_000  # of a snapshot shown to the model: about 8,000 tokens
LINES_SHOWN = 40  # controls and texts in an excerpt of a page: those that share the most with the sentence
LINE_CHARS = 1200  # of one of them
CHOICES_SHOWN = 16  # steps that a model picks from at once
CHOICE_CHARS = 160  # of one of them
TABLES_SHOWN = 4  # and lists, in an excerpt
ROWS_SHOWN = 12  # of each: the whole of a short one, or those that the sentence selects
FEW_ROWS = 4  # of a long one, if the sentence selects none
NAMES_SHOWN = 40  # of the rows that it selects
FACT_CHARS = 4000  # of the panel's state, its methods, or one step's result
OBJECTS_RANKED = 500  # of a scene, to find those that a sentence means; a larger one is queried by the model
OBJECTS_SHOWN = 50  # of a scene; the model queries for the rest
SETTLE_PAUSE_S = 0.1  # between two looks at a page, which must be alike before the model sees it
SETTLE_S = 2.0  # a page that keeps changing is shown as it is
PICTURE_S = 3.0  # for a screenshot, which a hidden view never gives

REPLAY_WAIT_S = 2.0  # for a cached step's element to appear, before planning again
REPLAY_POLL_S = 0.05
CACHE_BYTES = 16 * MB
CACHE_LOCK_S = 10.0  # for another process to finish writing the cache
