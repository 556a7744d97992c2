"""A bill or a receipt that was attached as a PDF or a picture."""

from dataclasses import replace

from intents.menu.documents import BILL_WORDS, RECEIPT_WORDS
from payload_builders.documents.attaching import UNCONNECTED
from payload_builders.documents.document import Document
from payload_builders.documents.entering import request_for
from payload_builders.form import Form
from payload_builders.outcomes import Misread
from payload_builders.plan import Answer, Several
from payload_builders.uploads import Upload
from payload_builders.wording import listed


def document(form: Form) -> Several:
    files = form.request.files
    if not files:
        raise Misread("Attach the bill or receipt as a PDF or a picture, or type it like `bill from acme 350 rent`.")
    if len(files) > 1:
        for value in form.request.values:
            form.values(value.slot)
        return Several(
            Answer(f"Reading {len(files)} files."), tuple(replace(form.request, files=(one,)) for one in files)
        )
    file: Upload = form.fact("file", UNCONNECTED, id=files[0])
    read: Document = form.fact("document", UNCONNECTED, id=file.id)
    if read.title:
        question = f"{file.name} is headed “{read.title}”, so it may not be a bill, or may list bills that are entered."
        form.agree(f"{question} Enter it all the same?", "Yes")
    if read.unsure:
        named = listed([f"“{words[:60]}” for {amount:,}" for words, amount in read.unsure])
        options = {"Billed before, so leave it out": read, "New on this one": read.with_unsure()}
        read = form.choose(f"{file.name} has {named}. Was that billed before?", options)
    if read.prepaid:
        whole = read.before_payments()
        question = f"{file.name} takes off {read.prepaid:,} as paid already. How is that in the books?"
        options = {f"As a payment, so enter all {whole.total:,}": whole, f"As a cost, so enter {read.total:,}": read}
        read = form.choose(question, options)
    if (typed := form.money("total")) not in (None, read.total):
        form.agree(f"{file.name} totals {read.total:,}, not {typed:,}. Go by the document?", "Yes")
    is_paid = _is_paid(form, file, read)
    request = request_for(form, file, read, is_paid=is_paid)
    text = (
        f"Read {file.name} as {'a receipt' if is_paid else 'a bill'}. Its lines add up to its total of {read.total:,}."
    )
    if read.carried:
        form.note(f"That leaves out {read.carried:,}, which it carries over from earlier bills.")
    return Several(Answer(" ".join([text, *form.work.notes])), (request,))


def _is_paid(form: Form, file: Upload, read: Document) -> bool:
    said = {word for verb in form.verbs for word in verb.cue.split()}
    if form.peek("paid_from") or not said.isdisjoint(RECEIPT_WORDS):
        return True
    if not said.isdisjoint(BILL_WORDS) or read.quotes.kind:
        return said.isdisjoint(BILL_WORDS) and read.quotes.kind == "receipt"
    return form.choose(f"Has {file.name} been paid?", {"Not yet, it's a bill": False, "Yes, it's a receipt": True})


BUILDERS = {"document": document}
