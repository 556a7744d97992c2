"""The files that come with a message, and the words that they stand for when it has none."""

from collections.abc import Sequence

from app import sources
from app.firm.callers import Member
from app.problems import NotFound, Problem
from app.statements.recognizing import words_with
from app.store import uploads
from payload_builders.sheets.pasted import split_off_rows
from payload_builders.uploads import Upload

_PASTED = "pasted.txt"


def with_files(member: Member, text: str, upload_ids: Sequence[str]) -> tuple[str, list[Upload]]:
    """Pasted rows become a file, so that nothing in a cell counts as the person's words."""
    files = [_kept(member, upload_id) for upload_id in dict.fromkeys(upload_ids)]
    words, rows = split_off_rows(text)
    if rows and member.may("bookkeeper"):
        with member.company.database.writing() as db:
            files.append(uploads.add(db, member.company.id, member.person_id, _PASTED, rows.encode()))
        text = words
    if not files:
        return text, files
    return (words_with(files[0].content, text) if text.strip() else _words_for(files)), files


def _kept(member: Member, upload_id: str) -> Upload:
    with member.company.database.reading() as db:
        found = uploads.find(db, member.company.id, upload_id)
    if found is None:
        raise NotFound("There is no such file in this company. Attach it again.")
    return found


def _words_for(files: Sequence[Upload]) -> str:
    requests = {sources.words_for(file): file for file in files}
    if None in requests:
        raise Problem(f"{requests[None].name} isn't a kind of file that Ledgerhand reads. Save it as CSV or .xlsx.")
    if len(requests) > 1:
        raise Problem("These files are of different kinds. Send one kind at a time.")
    return str(next(iter(requests)))
