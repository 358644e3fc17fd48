"""Edits the interests, and gets the model."""

from readlist.desktop import model_files
from readlist.library.papers import interests
from readlist.tui.browser import Browser
from readlist.tui.dialogs.prompt import Prompt, Suggestion, matching
from readlist.tui.jobs.embedding import OFFER, Embedding
from readlist.tui.ui import Ui


async def edit(ui: Ui, browser: Browser) -> None:
    typed = interests.typed(browser.database)

    def suggest(text: str) -> list[Suggestion]:
        names = [] if text and not text.startswith("-") else matching(text[1:], typed)
        return [Suggestion(f"-{name}", name, "choose to remove") for name in names]

    remark = "Add one in your own words, such as: equivariant models for chemistry"
    if text := await ui.ask(Prompt("Your interests", suggest, remark=remark)):
        action = interests.remove if text.startswith("-") else interests.add
        await browser.change(action, text.removeprefix("-"))
        if browser.listing.view.order == "interest":
            await browser.open_ranked(browser.listing.view)
        ui.say_done("Interest removed" if text.startswith("-") else "Interest added")


async def get_model(ui: Ui, browser: Browser) -> None:
    if model_files.is_wanted() and not ui.job(Embedding).has_failed:
        ui.say("The model is installed, and papers are embedded as they arrive.")
    elif await ui.confirm("Meaning", f"{OFFER}\n\nDownload it?"):
        ui.job(Embedding).download()
