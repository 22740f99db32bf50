"""A simulated server with the real bot in it."""

from contextlib import asynccontextmanager

import discord
import simcord

from bot.chat.client import CanfieldBot, ChatOptions
from bot.chat.slash import definitions
from bot.play.scheduler import TICK_SECONDS


class Room:
    def __init__(self, env, world, options):
        self.env, self.world, self._options = env, world, options
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        managers = self.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
        self.player = self.guild.add_member(env.create_user("player"), roles=[managers])
        self.other, self._bystander = (self.guild.add_member(env.create_user(name)) for name in ("other", "bystander"))

    async def slash(self, name, by=None, **options):
        result = await (by or self.player).slash(self.channel, name, **options)
        assert result.acknowledged
        return result.response

    async def press(self, message, label, by=None):
        """The interaction's result. `message` may be an old copy, whose buttons have since been replaced."""
        result = await (by or self.player).click(message, custom_id=button(message, label)["custom_id"])
        assert result.acknowledged
        return result

    async def choose(self, message, value):
        menu = next(each for each in controls(message) if value in [o["value"] for o in each.get("options", ())])
        return await self.player.select(message, [value], custom_id=menu["custom_id"])

    async def pick(self, message, prompt, *values, by=None):
        """Use the menu or picker whose placeholder starts so."""
        menu = next(each for each in controls(message) if each.get("placeholder", "").startswith(prompt))
        return (await (by or self.player).select(message, values, custom_id=menu["custom_id"])).response

    async def wait(self, seconds):
        """Move the game's clock on, and let the bot's timers run once."""
        self.world.now += seconds * 1000
        await self.env.advance_time(TICK_SECONDS)

    async def say(self, text, by=None, mention=True, channel=None):
        """What the bot posted in answer, as the whole channel sees it."""
        channel = channel or self.channel
        sent = await (by or self.player).send(channel, f"{self.env.bot.user.mention} {text}" if mention else text)
        return [message for message in self.posts(channel) if message.id > sent.id]

    def posts(self, channel=None):
        """The bot's messages that a bystander can see."""
        return [message for message in (channel or self.channel).history(viewer=self._bystander) if message.author.bot]

    async def moves_made(self):
        return (await self.world.player(self.player.id).game()).history.move_count

    async def restart(self):
        await self.env.restart_bot(CanfieldBot(self.world.service, self._options))


@asynccontextmanager
async def open_room(world, commands_per_second=0, **options):
    options = ChatOptions(shard_count=1, syncs_commands=False, commands_per_second=commands_per_second, **options)
    # Not `simcord.run`, which must end in the task where it began, as a fixture doesn't.
    env = simcord.Env(CanfieldBot(world.service, options), settle_timeout=60)
    await env.start()
    env.backend.register_commands(None, definitions())
    try:
        yield Room(env, world, options)
    finally:
        await env.shutdown()
    assert not env.errors


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def button(message, label):
    found = [control for control in controls(message) if control.get("label", "").startswith(label)]
    assert found, f"no {label!r} among {[control.get('label') for control in controls(message)]}"
    return found[0]
