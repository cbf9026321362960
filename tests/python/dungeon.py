"""A small game on the real `neuro-api` client: pick a name, then fight through three rooms.

It takes the address from NEURO_SDK_WS_URL, drops its connection once in mid-force, and prints a line of JSON for
each move. An illegal move is refused, and counted in the last line.
"""

import json
import os
import re

import trio
import trio_websocket
from neuro_api.api import NeuroAction
from neuro_api.command import Action
from neuro_api.trio_ws import TrioNeuroAPI

MONSTERS = [("goblin", 5), ("skeleton", 7), ("dragon", 9)]
DOORS = ["mossy door", "iron door", "golden door"]
DROP_AT_MOVE = 3
SECONDS_A_MOVE = float(os.environ.get("SECONDS_A_MOVE", "0"))


def taking(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


class Dungeon(TrioNeuroAPI):
    def __init__(self):
        super().__init__("Little Dungeon")
        self.player = None
        self.name = None
        self.room = 0
        self.monster_health = 0
        self.health = 30
        self.potions = 1
        self.moves = 0
        self.illegal = 0
        self.is_waiting = False

    def is_over(self):
        return self.health <= 0 or (self.room == len(MONSTERS) and self.monster_health <= 0)

    def offer(self):
        if self.name is None:
            name = {"type": "string", "pattern": "^[A-Z][a-z]{2,9}$"}
            return "Name your hero.", [Action("name_hero", "Give your hero a name.", taking(name=name))]
        if self.monster_health <= 0:
            return "Which door?", [Action("open_door", "Go to the next room.", taking(door={"enum": DOORS}))]
        power = {"type": "integer", "minimum": 2, "maximum": 4}
        actions = [Action("attack", "Hit the monster. More power does more damage.", taking(power=power))]
        if self.potions:
            actions.append(Action("drink_potion", "Regain 5 health."))
        return f"The {MONSTERS[self.room - 1][0]} has {self.monster_health} health. What do you do?", actions

    def play(self, name, data):
        """What comes of a move, or None if it is illegal."""
        if name not in self.get_registered():
            return None
        if name == "name_hero" and re.fullmatch("[A-Z][a-z]{2,9}", str(data.get("name"))):
            self.name = data["name"]
            return f"Your hero is called {self.name}."
        if name == "open_door" and data.get("door") in DOORS:
            monster, self.monster_health = MONSTERS[self.room]
            self.room += 1
            return f"A {monster} waits behind the {data['door']}."
        if name == "drink_potion" and not data:
            self.potions -= 1
            self.health += 5
            return "You feel better."
        if name == "attack" and data.get("power") in (2, 3, 4):
            monster = MONSTERS[self.room - 1][0]
            self.monster_health -= data["power"]
            if self.monster_health <= 0:
                return f"You killed the {monster}."
            self.health -= self.room
            return f"You wounded the {monster}, and it hit you back."
        return None

    async def handle_startup_acknowledgement(self, startup_ack):
        self.player = startup_ack.session.display_name

    async def handle_action(self, action: NeuroAction):
        outcome = self.play(action.name, json.loads(action.data or "{}"))
        print(json.dumps({"action": action.name, "data": action.data, "outcome": outcome}), flush=True)
        if outcome is None:
            self.illegal += 1
            await self.send_action_result(action.id_, False, "That is not a legal move.")
            return
        await self.unregister_actions(self.get_registered())
        await self.send_action_result(action.id_, True, outcome)
        self.moves += 1
        self.is_waiting = False

    async def handle_unknown_command(self, command, data):
        assert command == "speech_finished" and data["isFinal"], command

    async def run(self, until_move):
        while self.is_waiting or not self.is_over():
            if not self.is_waiting:
                await trio.sleep(SECONDS_A_MOVE)
                query, actions = self.offer()
                await self.register_actions(actions)
                await self.send_force_action(
                    f"You have {self.health} health.", query, [one.name for one in actions]
                )
                self.is_waiting = True
                if self.moves == until_move:
                    return
            await self.read_message()


async def main():
    game = Dungeon()
    async with trio_websocket.open_websocket_url(os.environ["NEURO_SDK_WS_URL"]) as connection:
        game.connect(connection)
        await game.send_startup_command()
        await game.send_context("Kill the monsters of three rooms, and stay alive.")
        await game.run(DROP_AT_MOVE)
    # Like Unity's SDK, it neither starts up nor forces again.
    async with trio_websocket.open_websocket_url(os.environ["NEURO_SDK_WS_URL"]) as connection:
        game.connect(connection)
        await game.run(None)
        await game.send_context(
            "You have cleared the dungeon!" if game.health > 0 else "You have died.", silent=False
        )
        await trio.sleep(SECONDS_A_MOVE)
    print(
        json.dumps({"moves": game.moves, "illegal": game.illegal, "rooms": game.room, "player": game.player})
    )


trio.run(main)
