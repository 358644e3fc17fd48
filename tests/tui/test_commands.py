"""The table of commands, and the shape that the app's classes keep."""

import inspect
import pkgutil
from importlib import import_module

import pytest
from textual import actions

import readlist.tui
from readlist.tui.commands import COMMANDS, LIST, PANE, PAPERS, SCREEN
from readlist.tui.main_screen import MainScreen
from readlist.tui.widgets.paper_list import PaperList
from readlist.tui.widgets.paper_pane import PaperPane
from tests.helpers import TIDE, keys

OWNERS = {SCREEN: MainScreen, LIST: PaperList, PANE: PaperPane, PAPERS: PaperPane}


@pytest.mark.parametrize("command", COMMANDS.values(), ids=list(COMMANDS))
def test_a_command_names_a_function_that_takes_its_arguments(command):
    module, name, arguments = actions.parse(command.action)
    if module:
        function = getattr(import_module(f"readlist.tui.flows.{module}"), name)
        given = (
            ["ui", "browser", "papers"] if command.owner in (PANE, PAPERS) else ["ui", "browser"]
        )
    else:
        function, given = getattr(OWNERS[command.owner], f"action_{name}"), ["self"]
    assert inspect.signature(function).bind(*given, *arguments)


def test_no_key_has_two_commands():
    pressed = [key for command in COMMANDS.values() for key in command.keys.split()]
    assert sorted(pressed) == sorted(set(pressed))


def test_no_class_has_more_than_forty_methods():
    for found in pkgutil.walk_packages(readlist.tui.__path__, "readlist.tui."):
        for _, kind in inspect.getmembers(import_module(found.name), inspect.isclass):
            ours = [base for base in kind.__mro__ if base.__module__.startswith("readlist.tui")]
            members = (member for base in ours for member in vars(base).values())
            methods = [m for m in members if inspect.isfunction(m) or isinstance(m, property)]
            assert len(methods) <= 40, kind


async def test_a_click_on_a_hint_or_a_tab_runs_its_command(library, open_app):
    async with open_app() as user:
        await user.click("y keep")
        await user.click("2 Keep")
        assert user.listing.view.tab == "keep"
    assert keys(library, "is:keep") == [TIDE]
