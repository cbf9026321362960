// The games that the host plays: their actions, its last moves, and the switch that stops it.

import { onClick, order } from "./actions.js";
import { element, write } from "./dom.js";
import { drawList } from "./list.js";
import { onState } from "./sync.js";

/** @import { ListedGame, ListedMove } from "../../page-types.js" */

const STATES = {
  idle: "is connected",
  waiting: "waits for a move",
  choosing: "waits while the host chooses",
  voting: "waits for chat's vote",
  moved: "has its move",
};
const MOVERS = { model: "", chat: "Chat's choice.", chance: "Drawn at random.", game: "The only move." };
let isPlaying = true;

/** @param {ListedGame} game */
function gameRow({ id, name, state, actions }) {
  const names = actions.map((action) => action.name).join(", ");
  return {
    key: String(id),
    title: name,
    text: STATES[state],
    note: names ? `Actions: ${names}` : "No actions just now.",
  };
}

/**
 * @param {ListedMove} move
 * @param {boolean} namesTheGame
 */
function moveRow({ id, game, text, by, success, message }, namesTheGame) {
  const note = [MOVERS[by], success === false ? "Refused:" : "", message].join(" ").trim().replace(/:$/, ".");
  return { key: id, title: namesTheGame ? game : "", text, note, mark: success === false ? "refused" : "" };
}

onState(({ games, show }) => {
  element("games").hidden = !games;
  if (!games) return;
  const { playing, connected, moves } = games;
  const areSeveral =
    new Set([...moves.map(({ game }) => game), ...connected.map(({ name }) => name)]).size > 1;
  isPlaying = playing;
  drawList("connected-games", connected.map(gameRow));
  drawList("moves", moves.map((move) => moveRow(move, areSeveral)).reverse());
  write(element("play-switch"), playing ? "Stop playing" : "Play again");
  element("play-switch").classList.toggle("primary", !playing);
  element("four-in-a-row").hidden = connected.length > 0 || show !== null;
});

onClick(element("play-switch"), () => order("play", { on: !isPlaying }));
onClick(element("four-in-a-row"), () => order("show/start", { name: "four-in-a-row" }));
