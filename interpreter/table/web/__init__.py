"""The table in a browser.

`catalogue` finds games, `store` keeps tables on disk, `rooms` runs those that someone has open, and `app` answers the
browser. What a seat is sent is made in `frames`, from its view, its history and its moves. `static` is the page.
"""
