"""What the commands do. A flow is an async function of the `Ui`, the `Browser` and its arguments.

Keys wait while a flow runs, except while it shows a dialog, and its errors are shown to the user.
"""

import asyncio
import sys
from importlib import import_module

from textual import actions

from readlist.tui.browser import Browser
from readlist.tui.ui import Ui


async def run(ui: Ui, browser: Browser, flow: str, *subjects: object) -> None:
    """Run a flow such as "triage.decide('keep')", with the subjects before its own arguments.

    Its module loads on first use and off the UI thread, so it may import what is slow to load.
    """
    module, function, arguments = actions.parse(flow)
    name = f"{__name__}.{module}"
    loaded = sys.modules.get(name) or await asyncio.to_thread(import_module, name)
    await getattr(loaded, function)(ui, browser, *subjects, *arguments)
