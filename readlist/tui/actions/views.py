"""Searching, and choosing the view, the venue and the order."""

from dataclasses import replace

from readlist.model.query import SORTS
from readlist.tui.screens.main import MainScreen
from readlist.tui.view import Scope, scopes


async def search(screen: MainScreen) -> None:
    if not screen.listing.view.text:
        screen.search_box.came_from = screen.listing.current_id
    screen.set_searching(True)


async def clear(screen: MainScreen) -> None:
    if screen.listing.has_selection:
        screen.listing.clear_selection()
        screen.say("")
        screen.sync()
    else:
        await screen.search_box.clear_search()


async def show_tab(screen: MainScreen, tab: str) -> None:
    """Each view remembers its paper, so a look at the keeps doesn't lose the place in the inbox."""
    listing = screen.listing
    view = replace(listing.view, tab=tab)
    places = screen.owner.remembered.setdefault("places", {})
    places[listing.view] = listing.current_id
    if not (view.scope.reading_list or view.text):
        screen.home_tab = tab
    await screen.open_view(view, places.get(view))
    screen.say("")


async def show_scope(screen: MainScreen, scope: Scope) -> None:
    # Listed papers are kept, so a list's inbox would be empty.
    tab = "all" if scope.reading_list else screen.home_tab
    await screen.open_view(replace(screen.listing.view, scope=scope, tab=tab))
    key = screen.keymap.key
    screen.say(
        f"{key('list_up')} and {key('list_down')} reorder this list." if scope.reading_list else ""
    )


async def cycle_scope(screen: MainScreen, step: str) -> None:
    await screen.backend.written()
    known = await screen.backend.read(lambda database, _: scopes(database))
    current = screen.listing.view.scope
    if known == [current]:
        screen.say("There is no other venue, and no list yet.")
    else:
        position = known.index(current) + int(step) if current in known else 0
        await show_scope(screen, known[position % len(known)])


async def cycle_sort(screen: MainScreen) -> None:
    view = screen.listing.view
    natural = replace(view, sort=None)
    choices = [natural, *(replace(view, sort=sort) for sort in SORTS if sort != "relevance")]
    distinct = list({one.order_name: one for one in reversed(choices)}.values())
    distinct.sort(key=choices.index)
    names = [one.order_name for one in distinct]
    position = names.index(view.order_name) + 1 if view.order_name in names else 0
    await screen.open_view(distinct[position % len(distinct)])
    screen.say(f"Now {screen.listing.view.order_name}.")
