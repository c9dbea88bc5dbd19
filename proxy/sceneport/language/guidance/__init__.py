"""Small questions that a small model can answer: it picks among what exists, and code does and checks the rest.

Whatever does not fit them goes on to the open questions of `planning` and `queries`, so a strong model loses nothing.

An action in a panel begins in `panel_actions`. `places`, `long_lists` and `filters` bring controls and rows into
sight, `controls` and `shortlists` say what the model may pick, and `intents` adds the rows and the value. `leftovers`
stops it there if a word that matters is unused. Otherwise `performing` and `follow_ups` carry it out through the
`driver`.
"""
