"""Stands in for the front end in the timed work of servers."""

from bot.play.replies import Request, Venue
from tests.rigs.world import choices_of

MANAGER = Venue(manager=True)


class Courier:
    def __init__(self):
        self.messages = []  # each a channel and a reply; its id is its place here, from 1
        self.attempts = self.edits = 0
        self.refusal = None  # raised instead of sending or editing
        self.loss = None  # raised after sending

    def request_for(self, guild):
        return Request(0, guild)

    async def send(self, channel, reply, nonce):
        self.attempts += 1
        if self.refusal:
            raise self.refusal
        self.messages.append((channel, reply))
        if self.loss:
            raise self.loss
        return len(self.messages)

    async def find(self, channel, reply):
        sent = [(where, choices_of(each)) for where, each in self.messages]
        return sent.index((channel, choices_of(reply))) + 1 if (channel, choices_of(reply)) in sent else None

    async def edit(self, channel, message, reply):
        self.edits += 1
        if self.refusal:
            raise self.refusal
        self.messages[message - 1] = channel, reply

    @property
    def last(self):
        return self.messages[-1][1]
