"""Saved rules. They take effect at once, with no card, so anything doubtful is refused or asked."""

from collections.abc import Sequence

from intents.menu import LEXICON
from intents.tokens import words_of
from payload_builders.catalog import KINDS
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, find
from payload_builders.naming import among, fits, words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Row, Rule, RuleChange, Table
from payload_builders.wording import listed, with_article

_HOW = "Type it like `remember ace means Acme`, `remember acme goes to rent` or `always pay acme from checking`."


def alias(form: Form) -> RuleChange:
    short, target = form.value("name"), form.value("record")
    if short is None or target is None or short.span > target.span:
        raise Misread(_HOW)
    is_vague = target.cue in ("is", "as", "=")
    if is_vague and fits(form, short, ["vendor"]) and fits(form, target, ["account"]):
        raise Misread(_HOW)
    kind = form.cue("kind")
    named = among(form, target, [kind] if kind else form.intent.slot["record"].catalogs)
    _check_shadows_nothing(form, short.quote, (KINDS[named.entity], named.id))
    value = {"kind": KINDS[named.entity], "id": named.id}
    return _saving(
        form, [Rule("alias", short.quote.casefold(), value, f"“{short.quote}” means {named.name.rstrip('.')}.")]
    )


def usual_account(form: Form) -> RuleChange:
    if not (form.peek("paid_from") or (form.peek("vendor") and form.peek("account"))):
        raise Misread(_HOW)
    vendor, account, payer = find(form, "vendor"), find(form, "account"), find(form, "paid_from")
    rules = []
    if account:
        if vendor is None:
            raise Misread(_HOW)
        text = f"Costs from {vendor.name} go to {account.name}."
        rules.append(Rule("vendor_account", vendor.id, {"account": account.id}, text))
    if payer:
        whom = f"{vendor.name} is paid" if vendor else "Unless another account is named, we pay"
        rules.append(
            Rule("paying_account", vendor.id if vendor else "", {"account": payer.id}, f"{whom} from {payer.name}.")
        )
    return _saving(form, rules)


def list_rules(form: Form) -> Answer:
    if not form.rules:
        return Answer(f"No rules are saved. {_HOW}")
    rows = tuple(Row((str(number), rule.text)) for number, rule in enumerate(_in_order(form.rules), 1))
    return Answer(
        "These rules are saved. To remove one, type `forget rule` and its number.", (Table(("No.", "Rule"), rows),)
    )


def forget(form: Form) -> RuleChange:
    rules = _in_order(form.rules)
    numbers, typed, is_all = form.values("number"), form.text("name"), form.cue("every")
    if not rules:
        raise Misread("No rules are saved, so there is none to forget.")
    if is_all and not numbers and not typed:
        form.agree(f"Forget every saved rule? There are {len(rules)}.", "Yes, forget them all")
        gone = rules
    elif numbers and not typed:
        by_number = {str(number): rule for number, rule in enumerate(rules, 1)}
        if unknown := [value.quote for value in numbers if value.quote not in by_number]:
            raise Refuse(f"There is no rule {listed(unknown, 'or')}. Type `list rules` to see their numbers.")
        gone = list({value.quote: by_number[value.quote] for value in numbers}.values())
    else:
        gone = [_described(form, rules, " ".join([typed or "", *(value.quote for value in numbers)]).strip())]
    renumbered = " The numbers of the rest may have moved." if numbers and len(gone) < len(rules) else ""
    return RuleChange(f"Forgotten: {' '.join(rule.text for rule in gone)}{renumbered}", forget=tuple(gone))


def _described(form: Form, rules: Sequence[Rule], typed: str) -> Rule:
    wanted = words_of(typed)
    exact = [rule for rule in rules if wanted and words_of(rule.key if rule.kind == "alias" else rule.kind) == wanted]
    fitting = exact or [rule for rule in rules if set(wanted) <= {*words_of(rule.text), *words_of(rule.kind)}]
    if not fitting:
        raise Misread(f"No saved rule mentions “{typed}”. Type `list rules` to see them.")
    # "forget consulting" may be about a draft, so only an alias's own words or "rule" settle it.
    if len(fitting) == 1 and wanted and (exact or "rule" in words_between(form, None, None)):
        return fitting[0]
    more = " Type `list rules` for the rest." if len(fitting) > MOST_CHOICES else ""
    options: dict[str, Rule | None] = {rule.text: rule for rule in fitting[:MOST_CHOICES]}
    chosen = form.choose(f"Which rule should I forget?{more}", options | {"No, keep them": None})
    assert chosen is not None
    return chosen


def _check_shadows_nothing(form: Form, short: str, target: tuple[str, str]) -> None:
    """An alias wins over every other reading of its words, so they must have none."""
    words = words_of(short)
    is_phrase = any((one.first, one.stop) == (0, len(words)) for one in LEXICON.find(words))
    if is_phrase or all(word.replace("'", "") in LEXICON.reserved or word.isdigit() for word in words):
        raise Refuse(f"“{short}” already has a meaning in requests, so it can't be a name too. Choose other words.")
    for kind, index in form.books.catalog.indexes.items():
        match = index.match(words, None, frozenset(words))
        entries = [entry for entry in (match.entries if match else ()) if entry.is_active]
        others = [entry for entry in entries if (kind, entry.id) != target]
        # Words that fit several names may be settled on one of them.
        settles_a_tie = len(others) < len(entries) and not index.is_exact(words)
        if others and not settles_a_tie and (index.is_exact(words) or (kind == target[0] and len(others) == 1)):
            what = with_article(kind.replace("_", " "))
            raise Refuse(f"“{short}” already names {what}, {others[0].name}. Choose other words.")


def _saving(form: Form, rules: Sequence[Rule]) -> RuleChange:
    old = [one for rule in rules if (one := form.rule(rule.kind, rule.key)) and one.value != rule.value]
    replaced = f" That replaces: {' '.join(one.text for one in old)}" if old else ""
    return RuleChange(f"Saved: {' '.join(rule.text for rule in rules)}{replaced}", save=tuple(rules))


def _in_order(rules: Sequence[Rule]) -> list[Rule]:
    return sorted(rules, key=lambda rule: (rule.kind, rule.text.casefold()))


BUILDERS = {"alias": alias, "usual_account": usual_account, "list_rules": list_rules, "forget": forget}
