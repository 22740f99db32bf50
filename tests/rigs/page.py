"""The touch table's requests, without a browser."""

import re


class Visitor:
    def __init__(self, client, address):
        """The link that `canfield web` prints ends in a secret, which serves as its session."""
        self.client, self.game_version = client, None
        self.address, _, self.session = address.partition("#")

    async def post(self, path, body, **headers):
        """The status, and the JSON."""
        headers = {"Authorization": f"Bearer {self.session}"} | headers
        async with self.client.post(self.address + path, json=body, headers=headers) as response:
            return response.status, await response.json()

    async def play(self, *commands):
        """The last answer. Each command is sent with the version of the last table, as the page would."""
        for command in commands:
            status, answer = await self.post("api/play", {"command": command, "version": self.game_version})
            assert status == 200, answer
            self.game_version = answer["version"] or self.game_version
        return answer

    async def follow(self, text):
        """Uses the link in a message, and opens its table."""
        status, answer = await self.post("api/link", {"link": link_in(text).partition("#")[2]})
        assert status == 200, answer
        self.session, self.game_version = answer["session"], None
        return await self.play(answer["opens"])


def link_in(text):
    return re.search(r"https?://[^\s>]+", text)[0]


def text_of(answer):
    return "".join(span["text"] for span in answer["text"])


def drawn(answer):
    """How many cards the waste holds."""
    table = answer["board"]["table"]
    return len(table["seen"]) - table["stock"]


def commands_of(controls):
    return [each["command"] for control in controls for each in control.get("actions", [control])]
