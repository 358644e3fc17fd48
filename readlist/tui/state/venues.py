"""Finds the venues that have papers in a tab, and picks those that are worth listing."""

from typing import NamedTuple

from readlist.tui.state.counts import Counts, VenueKey

MOST_LISTED = 8
"""The sidebar lists at most this many venues, and this many tags."""
# A conference or a dump has this many papers, and one year of a cited journal rarely has.
_SMALLEST_OF_MANY = 10


class VenuesInView(NamedTuple):
    """These are found when rows are loaded, so that no key has to go through all venues."""

    keys: frozenset[VenueKey] = frozenset()
    listed: tuple[VenueKey, ...] = ()
    papers: int = 0
    """All the papers of these venues, in any tab."""


def venues_in_view(
    counts: Counts, tab: str, staying: frozenset[VenueKey] = frozenset()
) -> VenuesInView:
    """Return the venues with papers in a tab, and those that are `staying` though now decided."""
    venues = {key: at for key, at in counts.venues.items() if at.tabs[tab] or key in staying}
    listed = list(venues)
    if len(listed) > MOST_LISTED:
        large = [key for key in venues if venues[key].tabs["all"] >= _SMALLEST_OF_MANY]
        latest = sorted(large, key=lambda key: -venues[key].newest)[: MOST_LISTED // 2]
        largest = sorted(large, key=lambda key: -venues[key].tabs[tab])
        listed = list(dict.fromkeys([*latest, *largest]))[:MOST_LISTED]
    listed.sort(key=lambda key: (-(key[1] or 0), not key[0], key[0]))
    papers = sum(venue.tabs["all"] for venue in venues.values())
    return VenuesInView(frozenset(venues), tuple(listed), papers)
