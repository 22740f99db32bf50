"""Stands in for the front end in the timed work of servers."""

from tests.rigs.world import actions_of


class Sender:
    def __init__(self):
        self.messages = []  # each a channel and a reply; its id is its place here, from 1
        self.attempts = self.edits = 0
        self.refusal = None  # raised instead of sending or editing
        self.loss = None  # raised after sending

    async def meanwhile(self, errand):
        await errand()

    async def send(self, channel, reply, nonce):
        self.attempts += 1
        if self.refusal:
            raise self.refusal
        self.messages.append((channel, reply))
        if self.loss:
            raise self.loss
        return len(self.messages)

    async def find(self, channel, reply, since):
        sent = [(where, actions_of(each)) for where, each in self.messages]
        return sent.index((channel, actions_of(reply))) + 1 if (channel, actions_of(reply)) in sent else None

    async def edit(self, channel, message, reply):
        self.edits += 1
        if self.refusal:
            raise self.refusal
        self.messages[message - 1] = channel, reply

    @property
    def last(self):
        return self.messages[-1][1]
