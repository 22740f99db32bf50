"""What slash commands, presses and text messages share: admission, the service, and the picture."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.admission import Admission
from bot.chat.messages import Draft, draft_of
from bot.notation.commands import Command
from bot.play.replies import Audience, Reply, Request, refused
from bot.play.service import Service


class Dispatcher:
    def __init__(self, service: Service, admission: Admission) -> None:
        self.service, self.admission = service, admission

    def turn_away(self, request: Request) -> Draft | None:
        objection = self.admission.objection(request.player)
        return Draft(replace(refused(objection), locale=request.locale), request.player) if objection else None

    async def answer(
        self, request: Request, command: str | Command, adapt: Callable[[Reply], Reply] = lambda reply: reply
    ) -> Draft:
        at_work, ticket = self.admission.at_work, object()

        def before_reply(audience: Audience, slow: bool) -> None:
            if slow:
                at_work.discard(ticket)
            request.before_reply(audience, slow)

        at_work.add(ticket)
        try:
            reply = await self.service.run(replace(request, before_reply=before_reply), command)
            return await draft_of(adapt(reply), request.player)
        finally:
            at_work.discard(ticket)
