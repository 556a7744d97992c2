"""A firm with two companies, served in this process, and people to act in it."""

import itertools
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from app.demo import run_demo
from app.store import credentials, people
from harness.faults.firm import client
from tests.app.running import TODAY, Client, exact
from tests.app.scripted import ENGINE, company

PASSWORD = "plum ledger harbour nine"
_numbers = itertools.count()


class Someone:
    """`http` is their browser. Its paths start at the service's root, and `here` is the first company's."""

    def __init__(self, office, person, http):
        self.person, self.http, self.here = person, http, office.here

    def say(self, text, thread=None):
        return exact(self.http.post(f"{self.here}/messages", json={"text": text, "thread": thread}))

    def stage(self, text, thread=None):
        (card,) = self.say(text, thread)["replies"]
        return card

    def act(self, card, action, **body):
        path = f"/api/companies/{card['company']}/cards/{card['id']}/{action}"
        return self.http.post(path, json={"digest": card["digest"], **body})

    def get(self, path, **params):
        return exact(self.http.get(path, params=params))

    def token(self, role, name="script"):
        return exact(self.http.post("/api/me/tokens", json={"name": name, "role": role}))["token"]


class Office:
    def __init__(self, demo, stack):
        self.demo, self.url, self.database, self._stack = demo, demo.ready["url"], demo.service.database, stack
        self.first, self.second = (one["id"] for one in demo.ready["companies"])
        self.here, self.there = f"/api/companies/{self.first}", f"/api/companies/{self.second}"
        self.books = Client(demo.ready)
        stack.callback(self.books.close)
        self.admin = Someone(self, SimpleNamespace(name="Demo admin"), self.browser())
        self.admin.http.get(demo.link)

    def browser(self, token=None):
        return self._stack.enter_context(client(self.url, token))

    def hire(self, role=None, there=None, *, name=None, is_firm_admin=False):
        """Signed in without a password, since hashing one is slow on purpose."""
        number = next(_numbers)
        with self.database.writing() as db:
            person = people.add(db, f"p{number}@firm.example", name or f"Person {number}", is_firm_admin=is_firm_admin)
            people.set_role(db, self.first, person.id, role)
            people.set_role(db, self.second, person.id, there)
        return self.session_of(person)

    def session_of(self, person):
        someone = Someone(self, person, self.browser())
        with self.database.writing() as db:
            someone.session = credentials.issue(db, "session", person.id)
        someone.http.cookies.set("ledgerhand_session", someone.session, domain="127.0.0.1")
        return someone

    def set(self, **settings):
        exact(self.admin.http.put(f"{self.here}/settings", json=settings))


@contextmanager
def office_in(folder, database_url=None, engine=ENGINE, companies=None):
    companies = companies or [company(), company("9200", "Birch Works")]
    with ExitStack() as stack:
        demo = run_demo(companies, folder, today=lambda: TODAY, engine=engine, database_url=database_url)
        yield Office(stack.enter_context(demo), stack)
