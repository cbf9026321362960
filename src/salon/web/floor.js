// The ballroom's floor: where each guest stands, and how one walks there. Positions are in percent of the room, which
// is 16 by 9. Distances are in percent of its height.

import { around } from "./parts.js";

/**
 * @import { Salon } from "../../page-types.js"
 * @typedef {{ x: number, y: number }} Point
 */

export const WIDE = 16 / 9;
export const FIRE = { x: 85, y: 52 };
const TABLE = { x: 50, y: 55, reach: 19 };
const WALLS = { left: 7, right: 88, top: 22, bottom: 92 };
const CORNERS = [
  [14, 30],
  [13, 84],
  [27, 88],
  [10, 58],
  [28, 26],
].map(([x, y]) => ({ x, y }));
/** A guest with their name takes a square of about this side. */
const ELBOW_ROOM = 20;
/** Near enough to read a thought, and far enough to hide neither face. */
const SIDE_BY_SIDE = 13;

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot((a.x - b.x) * WIDE, a.y - b.y);

/** @param {Point} point */
const withinWalls = ({ x, y }) => ({
  x: Math.min(WALLS.right, Math.max(WALLS.left, x)),
  y: Math.min(WALLS.bottom, Math.max(WALLS.top, y)),
});

/**
 * The free spot that is nearest to `wanted`.
 * @param {Point} wanted
 * @param {Point[]} taken
 */
function freeSpot(wanted, taken) {
  const steps = [0, -1, 1, -0.5, 0.5, -2, 2];
  const spots = steps.flatMap((down) =>
    steps.map((across) =>
      withinWalls({ x: wanted.x + (across * ELBOW_ROOM) / WIDE, y: wanted.y + down * ELBOW_ROOM }),
    ),
  );
  const isFree = (/** @type {Point} */ spot) =>
    distance(spot, TABLE) > TABLE.reach &&
    taken.every(({ x, y }) => Math.max(Math.abs(spot.x - x) * WIDE, Math.abs(spot.y - y)) > ELBOW_ROOM - 0.1);
  return spots.filter(isFree).sort((a, b) => distance(a, wanted) - distance(b, wanted))[0] ?? wanted;
}

/**
 * Where a visitor who aims at `goal` stops: there, or beside the guest who stands there.
 * @param {Point} goal
 * @param {Point[]} guests
 */
export function beside(goal, guests) {
  const guest = guests.find((spot) => distance(spot, goal) < SIDE_BY_SIDE);
  if (!guest) return goal;
  const sides = [-1, 1].map((side) => ({ x: guest.x + (side * SIDE_BY_SIDE) / WIDE, y: guest.y }));
  const isFree = (/** @type {Point} */ spot) =>
    distance(spot, TABLE) > TABLE.reach && guests.every((other) => distance(spot, other) > SIDE_BY_SIDE - 1);
  return sides.map(withinWalls).find(isFree) ?? goal;
}

/**
 * Where each guest is going. One who faces another goes to wherever that one will be.
 * @param {Salon} salon
 */
export function goals({ guests, whispers }) {
  /** @type {Map<number, Point>} */
  const placed = new Map();
  /**
   * @param {number} at
   * @param {number[]} followers Those who are on their way to this guest. In a ring of them, one stays seated.
   * @returns {Point}
   */
  function place(at, followers) {
    const where = guests[at].place;
    const [x, y] = around(at, guests.length);
    let wanted = { x: TABLE.x + (25 * x) / WIDE, y: TABLE.y + 25 * y };
    if (where.at === "apart") wanted = CORNERS[at];
    if (where.at === "fire") wanted = { x: FIRE.x, y: FIRE.y + (whispers[0]?.[0] === at ? -9 : 11) };
    if (where.at === "facing" && !followers.includes(where.guest)) {
      wanted = placed.get(where.guest) ?? place(where.guest, [...followers, at]);
    }
    const spot = placed.get(at) ?? freeSpot(wanted, [...placed.values()]);
    placed.set(at, spot);
    return spot;
  }
  guests.forEach((guest, at) => guest.place.at !== "facing" && place(at, []));
  return guests.map((_, at) => placed.get(at) ?? place(at, []));
}

/**
 * One step toward the goal, around the table and within the walls.
 * @param {Point} from
 * @param {Point} goal
 * @param {number} length
 */
export function step(from, goal, length) {
  const share = Math.min(1, length / (distance(from, goal) || 1));
  const straight = { x: from.x + (goal.x - from.x) * share, y: from.y + (goal.y - from.y) * share };
  if (distance(straight, TABLE) >= TABLE.reach) return withinWalls(straight);
  // The straight way crosses the table, so follow its edge, the shorter way round.
  const bearing = (/** @type {Point} */ point) => Math.atan2(point.y - TABLE.y, (point.x - TABLE.x) * WIDE);
  const turn = Math.atan2(Math.sin(bearing(goal) - bearing(from)), Math.cos(bearing(goal) - bearing(from)));
  const angle = bearing(from) + Math.sign(turn) * Math.min(Math.abs(turn), length / TABLE.reach);
  return { x: TABLE.x + (TABLE.reach * Math.cos(angle)) / WIDE, y: TABLE.y + TABLE.reach * Math.sin(angle) };
}
