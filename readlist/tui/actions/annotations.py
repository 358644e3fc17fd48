"""Writes notes, changes tags, edits fields and deletes papers."""

from functools import partial

from textual.app import SuspendNotSupported

from readlist.library.papers import lookup, marks, notes
from readlist.model.entry import Entry
from readlist.model.errors import ReadlistError
from readlist.tui.actions.base import BaseScreen, blocking


class AnnotationActions(BaseScreen):
    @blocking
    async def action_note(self) -> None:
        from readlist.tui.dialogs.note_editor import NoteEditor

        if (entry := self.listing.current) is None:
            return

        def save_draft(text: str) -> None:
            job = partial(notes.save_draft, paper_id=entry.id, text=text, based_on=entry.note)
            saving = self.threads.write(job)
            self.in_background(lambda: saving)

        if written := await self.ask(NoteEditor(entry, save_draft)):
            await self._save_note(entry, written.text)
            if written.wants_editor:
                await self._edit_note(lookup.all_of(self.database, [entry.id])[0])

    @blocking
    async def action_note_in_editor(self) -> None:
        if entry := self.listing.current:
            await self._edit_note(entry)

    async def _edit_note(self, entry: Entry) -> None:
        from readlist.desktop import editor

        edited: str | ReadlistError
        try:
            with self.app.suspend():
                # An exception that left this block would leave the terminal suspended.
                try:
                    edited = editor.edit(entry.note)
                except ReadlistError as error:
                    edited = error
        except SuspendNotSupported:
            edited = ReadlistError("This terminal cannot hand over to an editor.")
        if isinstance(edited, ReadlistError):
            raise edited
        await self._save_note(entry, edited)

    async def _save_note(self, entry: Entry, text: str) -> None:
        from readlist.desktop import editor

        job = partial(notes.set_note, paper_id=entry.id, text=text, based_on=entry.note)
        try:
            collided = await self.threads.write(job)
        except ReadlistError as error:
            if text == entry.note:
                raise
            self.context.exit_messages.append(message := f"{error} {editor.rescue(text)}")
            raise ReadlistError(message) from error
        await self.reload()
        if collided:
            self.say(notes.CHANGED_ELSEWHERE, "warning")
        elif text.rstrip() != entry.note:
            self.say_done("Note saved")

    @blocking
    async def action_tag(self) -> None:
        from readlist.tui.dialogs.tag_prompt import TagPrompt, parse_tags

        listing = self.in_sight
        if not (ids := listing.targets()):
            return
        held = listing.current.tags if listing.current and not listing.has_selection else ()
        papers = self.describe(ids)
        typed = await self.ask(TagPrompt(f"Tag {papers}", list(self.listing.counts.tags), held))
        add, remove = parse_tags(typed or "")
        if add or remove:
            await self.change(partial(marks.retag, ids=ids, add=add, remove=remove))
            self.say_done(f"{'Tagged' if add else 'Untagged'} {papers}")

    @blocking
    async def action_edit(self) -> None:
        from readlist.library.papers import editing
        from readlist.tui.dialogs.edit_form import EditForm

        if (entry := self.listing.current) is None:
            return
        original = editing.field_texts(entry)
        form = EditForm(original, original)
        while (texts := await self.ask(form)) and texts != original:
            changes = {name: text for name, text in texts.items() if text != original[name]}
            try:
                await self.change(partial(editing.edit, paper_id=entry.id, changes=changes))
            except ReadlistError as error:
                form = EditForm(texts, original, str(error))
            else:
                self.say_done(f"Changed {', '.join(changes)}")
                return

    @blocking
    async def action_delete(self) -> None:
        if not (ids := self.in_sight.targets()):
            return
        papers = self.describe(ids)
        question = f"Delete {papers} from the library, with any notes?"
        if await self.confirm("Delete", f"{question}\n\nTo only put a paper aside, skip it."):
            await self.change(partial(marks.delete, ids=ids))
            self.say_done(f"Deleted {papers}")
