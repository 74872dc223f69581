"""Playing a scenario."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from dayloom.clock.virtual import VirtualClock
from dayloom.engine.character.commands import add_character
from dayloom.engine.chat import commands as chat_commands
from dayloom.engine.chat.incoming import Incoming
from dayloom.engine.chat.receiving import receive
from dayloom.engine.core.ports import Model
from dayloom.engine.core.work import Work
from dayloom.engine.users import commands as user_commands
from dayloom.errors import InputError
from dayloom.formats.card import Card
from dayloom.formats.card_file import CardFile, read_card
from dayloom.formats.config import merged
from dayloom.formats.schedule import schedule_from
from dayloom.formats.settings import Settings
from dayloom.life.character import CharacterProfile
from dayloom.life.chat import Options
from dayloom.life.tuning import Tuning
from dayloom.life.user import THE_USER
from dayloom.life.walltime import minutes
from dayloom.simulation import scenario as script
from dayloom.simulation.report import Record, Report
from dayloom.simulation.scenario import Scenario
from dayloom.simulation.scripted import ScriptedModel
from dayloom.simulation.world import World
from dayloom.store.database import Database


async def play(
    scenario: Scenario,
    *,
    cards: Path = Path(),
    settings: Settings | None = None,
    live: Model | None = None,
    open_database: Callable[[], Database] | None = None,
    restart_after_every_turn: bool = False,
) -> list[Record]:
    """Everything that happened, in time order. `cards` is the folder that the scenario's paths start from."""
    clock = VirtualClock(scenario.instant(scenario.start))
    model = ScriptedModel({str(task): answers for task, answers in scenario.model.items()}, clock, live)
    settings = merged(settings or Settings(), scenario.settings)
    with TemporaryDirectory(prefix="dayloom-") as scratch:
        opener = open_database or (lambda: Database.in_folder(Path(scratch), durable=False))
        world = World(opener, clock, model, settings, scenario.seed)
        world.restart_after_every_turn = restart_after_every_turn
        try:
            return await _Play(scenario, world, cards).run()
        finally:
            await world.close()


class _Play:
    def __init__(self, scenario: Scenario, world: World, cards: Path) -> None:
        self._scenario, self._world = scenario, world
        self._user = user_commands.add_user(world.engine, scenario.user.preferences())
        self._characters: dict[str, int] = {}
        self._chats: dict[str, int] = {}
        with world.engine.work(self._user) as work:
            for character in scenario.characters:
                self._add_character(work, character, cards)
            for chat in scenario.chats:
                self._add_chat(work, chat)
        self._report = Report(world, self._user, scenario.user.zone, self._characters, self._chats)

    async def run(self) -> list[Record]:
        scenario, world = self._scenario, self._world
        end = scenario.instant(scenario.end)
        back_at: datetime | None = None
        missed: list[script.ScenarioEvent] = []
        for event in sorted(scenario.events, key=lambda event: scenario.instant(event.at)):
            if (at := scenario.instant(event.at)) > end:
                break
            if back_at and at >= back_at:
                await self._come_back(back_at, missed)
                back_at = None
            if back_at:
                world.clock.move_to(at)
            await world.run_until(at)
            if isinstance(event, script.Down):
                await world.restart()
                back_at = max(back_at or at, at + minutes(event.minutes))
            elif back_at and not isinstance(event, script.Observation):
                missed.append(event)
            else:
                self._do(event)
        if back_at:
            await self._come_back(min(back_at, end), missed if back_at <= end else [])
        await world.run_until(end)
        return self._report.finish()

    async def _come_back(self, at: datetime, missed: list[script.ScenarioEvent]) -> None:
        """What was said meanwhile arrives now, as it would from a chat platform."""
        await self._world.restart(at)
        while missed:
            self._do(missed.pop(0))

    def _do(self, event: script.ScenarioEvent) -> None:
        world = self._world
        match event:
            case script.SetSettings():
                world.change_settings(merged(world.settings, event.settings))
            case script.Observation():
                self._report.probe(self._character(event.character), self._chat(event.chat) if event.chat else None)
            case script.SetStatus():
                with world.engine.work(self._user) as work:
                    user_commands.set_preferences(work, replace(work.user.preferences, status=event.status))
            case script.Say() | script.React() | script.Poke():
                with world.engine.work(self._user) as work:
                    receive(work, self._chat(event.chat), self._incoming(event))

    def _incoming(self, event: script.Say | script.React | script.Poke) -> Incoming:
        sender = event.sender or self._scenario.user.name
        incoming = Incoming(
            person=THE_USER if sender == self._scenario.user.name else sender, name=sender, bot=event.bot
        )
        match event:
            case script.Say():
                return replace(incoming, text=event.text, mentions=tuple(map(self._character, event.mention)))
            case script.Poke():
                return replace(
                    incoming, kind="poke", mentions=(self._character(event.character),) if event.character else ()
                )
        return replace(incoming, kind="reaction", text="❤️")

    def _add_character(self, work: Work, given: script.ScenarioCharacter, cards: Path) -> None:
        blank = given.name or ""
        file = (
            _card_file(cards / given.card)
            if given.card
            else CardFile(Card(name=blank), profile=CharacterProfile(blank))
        )
        card = file.card.model_copy(update=given.model_dump(include={"name", "description"}, exclude_none=True))
        if card.name in self._characters:
            raise InputError(f"characters: two are called {card.name}")
        known = file.profile
        profile = CharacterProfile(
            card.name,
            known.aliases if given.aliases is None else given.aliases,
            given.zone or known.zone,
            given.country or known.country,
            given.life or known.life,
        )
        tuning = Tuning(file.talkativeness if given.talkativeness is None else given.talkativeness)
        schedule = file.schedule if given.schedule is None else schedule_from(given.schedule, default=tuning)
        self._characters[card.name] = add_character(work, card, profile, tuning, schedule).id

    def _add_chat(self, work: Work, given: script.ScenarioChat) -> None:
        autonomous = not given.room if given.autonomous is None else given.autonomous
        options = Options(**given.model_dump(exclude={"id", "characters", "room", "autonomous"}), autonomous=autonomous)
        chat = chat_commands.add_chat(
            work, [self._character(name) for name in given.characters], options, room=given.room
        )
        if not given.room:
            chat_commands.greet(work, chat.id)
        self._chats[given.id] = chat.id

    def _character(self, name: str) -> int:
        return _known(self._characters, name, "character")

    def _chat(self, id: str) -> int:
        return _known(self._chats, id, "chat")


def _known(ids: dict[str, int], name: str, what: str) -> int:
    if name not in ids:
        raise InputError(f"The scenario has no {what} {name!r}. It has: {', '.join(ids) or 'none'}.")
    return ids[name]


def _card_file(path: Path) -> CardFile:
    try:
        return read_card(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read the card {path}: {error.strerror}.") from None
