"""The main screen's key bindings. A binding's id is its name in the user's settings."""

from textual.binding import Binding
from textual.keys import Keys

from readlist.desktop.settings import Settings

_NO_KEY = "unbound:"
_KEY_NAMES = {key.value for key in Keys}
_MODIFIERS = {"ctrl", "shift", "alt", "super"}


def _bind(id: str, keys: str, action: str, description: str) -> Binding:
    return Binding(keys or _NO_KEY + id, action, description, id=id)


GROUPS = {
    "Triage": (
        _bind("keep", "y", "run_on_papers(\"triage.decide('keep')\")", "Keep, and move on"),
        _bind("skip", "x", "run_on_papers(\"triage.decide('skip')\")", "Skip, and move on"),
        _bind("maybe", "m", "run_on_papers(\"triage.decide('maybe')\")", "Maybe, and move on"),
        _bind(
            "to_inbox", "i", "run_on_papers(\"triage.decide('inbox')\")", "Put back in the inbox"
        ),
        _bind("star", "s", "run_on_papers(\"triage.flip('starred')\")", "Star or unstar"),
        _bind("read", "r", "run_on_papers(\"triage.flip('read')\")", "Mark as read or unread"),
        _bind("skip_rest", "X", "run_in_list('triage.skip_rest')", "Skip the rest of the inbox"),
        _bind("undo", "u", "run(\"undo.take_step('undo')\")", "Undo"),
        _bind("redo", "ctrl+r", "run(\"undo.take_step('redo')\")", "Redo"),
    ),
    "Move": (
        _bind("down", "j,down", "move(1)", "Next paper"),
        _bind("up", "k,up", "move(-1)", "Previous paper"),
        _bind("page_down", "ctrl+d,pagedown", "move_half_page(1)", "Half a page down"),
        _bind("page_up", "ctrl+u,pageup", "move_half_page(-1)", "Half a page up"),
        _bind("first", "g,home", "first", "First paper"),
        _bind("last", "G,end", "last", "Last paper"),
        _bind("reader", "enter", "open_reader", "Read it full screen"),
        _bind("sidebar", "tab", "toggle_sidebar", "Go to the sidebar and back"),
        _bind("scroll_down", "J", "scroll_detail(1)", "Scroll the abstract down"),
        _bind("scroll_up", "K", "scroll_detail(-1)", "Scroll the abstract up"),
    ),
    "Find": (
        _bind("search", "/", "search", "Search as you type"),
        _bind("clear", "escape", "run('views.go_back')", "Clear, or go back"),
        _bind("view_next", "0", "run(\"views.show_tab('next')\")", "Show the reading queue"),
        _bind("view_inbox", "1", "run(\"views.show_tab('inbox')\")", "Show the inbox"),
        _bind("view_keep", "2", "run(\"views.show_tab('keep')\")", "Show kept papers"),
        _bind("view_maybe", "3", "run(\"views.show_tab('maybe')\")", "Show the maybes"),
        _bind("view_starred", "4", "run(\"views.show_tab('starred')\")", "Show starred papers"),
        _bind("view_skip", "5", "run(\"views.show_tab('skip')\")", "Show skipped papers"),
        _bind("view_all", "6", "run(\"views.show_tab('all')\")", "Show all papers"),
        _bind("previous_scope", "[", "run('views.cycle_scope(-1)')", "Previous venue or list"),
        _bind("next_scope", "]", "run('views.cycle_scope(1)')", "Next venue or list"),
        _bind("sort", "S", "run('views.cycle_sort')", "Change the order"),
        _bind("interests", "W", "run('interests.edit')", "Say what interests you"),
        _bind("similar", "f", "run_on_paper('views.show_similar')", "Find similar papers"),
        _bind("topics", "T", "run('topics.show')", "Show the topics"),
        _bind("index", "A", "run('interests.get_model')", "Get the model for meaning"),
    ),
    "Select": (
        _bind("select", "space", "select", "Select this paper"),
        _bind("select_range", "v", "select_range", "Start or end a range"),
        _bind("select_all", "*", "select_all", "Select all in view"),
    ),
    "Annotate": (
        _bind("note", "n", "run_on_paper('notes.write')", "Write a note"),
        _bind(
            "note_in_editor",
            "N",
            "run_on_paper('notes.write_in_editor')",
            "Write it in your editor",
        ),
        _bind("tag", "t", "run_on_papers('editing.tag')", "Add or remove tags"),
        _bind("edit", "e", "run_on_paper('editing.edit')", "Edit the fields"),
        _bind("delete", "D", "run_on_papers('editing.delete')", "Delete from the library"),
    ),
    "Lists": (
        _bind("list_add", "l", "run_on_papers('lists.add')", "Add to a list"),
        _bind("list_remove", "L", "run_on_papers('lists.remove')", "Take off a list"),
        _bind("list_up", "<,shift+up", "run_on_paper('lists.move(-1)')", "Move up in this list"),
        _bind(
            "list_down", ">,shift+down", "run_on_paper('lists.move(1)')", "Move down in this list"
        ),
        _bind("list_rename", "", "run('lists.rename')", "Rename a list"),
        _bind("list_delete", "", "run('lists.delete')", "Delete a list"),
    ),
    "In and out": (
        _bind("import", "I", "run('imports.ask')", "Import, add or fetch"),
        _bind("find_titles", "F", "run('titles.find')", "Find missing titles"),
        _bind("ask_arxiv", "", "run('titles.ask_arxiv')", "Ask arXiv for what is missing"),
        _bind("duplicates", "M", "run('duplicates.merge')", "Merge duplicates"),
        _bind("export", "E", "export", "Export"),
        _bind("copy_bibtex", "c", "copy('bibtex')", "Copy as BibTeX"),
        _bind("copy_markdown", "C", "copy('markdown')", "Copy as Markdown"),
        _bind("cite_latex", "b", "cite('latex')", "Copy \\cite{key}"),
        _bind("cite_pandoc", "B", "cite('pandoc')", "Copy [@key]"),
        _bind("open_pdf", "p", "run_on_paper('pdfs.show')", "Open its PDF"),
        _bind("open_page", "o", "open_page", "Open the paper's page"),
        _bind("open_code", "O", "open_code", "Open its code"),
    ),
    "Feeds and sync": (
        _bind("update", "U", "run('feeds.update')", "Update the feeds"),
        _bind("follow", "", "run('feeds.follow')", "Follow a feed"),
        _bind("unfollow", "", "run('feeds.unfollow')", "Unfollow a feed"),
        _bind("sync", "", "run('sync.sync')", "Sync now"),
    ),
    "App": (
        _bind("help", "?", "help", "Help"),
        _bind("palette", "ctrl+p", "palette", "Command palette"),
        _bind("rows", "z", "switch_rows", "Switch rows: one line or two"),
        _bind("theme", "", "switch_theme", "Switch theme: light or dark"),
        _bind("quit", "q", "app.quit", "Quit"),
    ),
}
BINDINGS = {str(binding.id): binding for group in GROUPS.values() for binding in group}

_IN_LIST = "skip_rest select select_range select_all".split()
_ON_PAPERS = """keep skip maybe to_inbox star read down up page_down page_up first last reader
    similar note note_in_editor tag edit delete list_add list_remove list_up list_down copy_bibtex
    copy_markdown cite_latex cite_pandoc open_pdf open_page open_code""".split()
_MODES = {
    BINDINGS[id].action.partition("(")[0]: modes
    for ids, modes in ((_IN_LIST, ("list",)), (_ON_PAPERS, ("list", "reader")))
    for id in ids
}


def works_in(mode: str, action: str) -> bool:
    """Tell whether the papers that an action takes are in sight and have the focus."""
    return mode in _MODES.get(action.partition("(")[0], (mode,))


def default_keys(binding: Binding) -> list[str]:
    return [] if binding.key.startswith(_NO_KEY) else binding.key.split(",")


def _is_key(name: str) -> bool:
    *modifiers, key = [name] if len(name) == 1 else name.split("+")
    return set(modifiers) <= _MODIFIERS and (len(key) == 1 or key in _KEY_NAMES)


class Keymap:
    """The keys after the user's settings. A key given to one binding is taken from any other."""

    def __init__(self, settings: Settings | None = None) -> None:
        chosen = self._chosen(settings) if settings else {}
        taken = {key for keys in chosen.values() for key in keys}
        self._keys = {
            id: chosen.get(id, [key for key in default_keys(binding) if key not in taken])
            for id, binding in BINDINGS.items()
        }

    @staticmethod
    def _chosen(settings: Settings) -> dict[str, list[str]]:
        chosen: dict[str, list[str]] = {}
        for id, keys in settings.keys.items():
            clashes = [(key, other) for other in chosen for key in keys if key in chosen[other]]
            if id not in BINDINGS:
                settings.warn(f"there is no action “{id}”")
            elif wrong := [key for key in keys if not _is_key(key)]:
                settings.warn(f"“{wrong[0]}”, for {id}, is not the name of a key")
            elif clashes:
                settings.warn(f"“{clashes[0][0]}” is given to both {clashes[0][1]} and {id}")
            else:
                chosen[id] = keys
        return chosen

    def overrides(self) -> dict[str, str]:
        """Return what differs from the defaults, in the form that `App.set_keymap` takes."""
        names = {",": "comma", " ": "space"}
        return {
            id: ",".join(names.get(key, key) for key in keys) or _NO_KEY + id
            for id, keys in self._keys.items()
            if keys != default_keys(BINDINGS[id])
        }

    def is_bound(self, key: str) -> bool:
        return any(key in keys for keys in self._keys.values())

    def keys_of(self, id: str) -> list[str]:
        return self._keys[id]

    def key(self, id: str) -> str:
        """Return the key to name in a hint, which is the palette's if the binding has none."""
        return (self.keys_of(id) or self.keys_of("palette") or ["?"])[0]
