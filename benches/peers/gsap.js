// @ts-check
// Times GSAP's seek on the moves that come as a line of JSON on standard input. Prints each actor's
// x and y at each of the times to check, and then for each further line the seconds that a seek takes.

import { createInterface } from "node:readline";
import { gsap } from "gsap";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ actor: number, start: number, length: number, to: Point }} Move
 * @typedef {{ actors: Point[], moves: Move[], seeks: number[], checks: number[] }} Work
 */

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @type {Work} */
const { actors, moves, seeks, checks } = JSON.parse((await lines.next()).value);

const timeline = gsap.timeline({ paused: true });
for (const { actor, start, length, to } of moves) {
  timeline.to(actors[actor], { ...to, duration: length, ease: "none" }, start);
}
// A tween reads its starting values when it first plays, which is not to be timed.
timeline.progress(1).progress(0);

/** Takes in every position, as drawing would. */
let seen = 0;

/** @returns {number} the seconds that one seek takes */
function round() {
  const began = performance.now();
  for (const time of seeks) {
    timeline.seek(time);
    for (const { x, y } of actors) seen += x + y;
  }
  return (performance.now() - began) / 1000 / seeks.length;
}

const positions = checks.flatMap((time) => {
  timeline.seek(time);
  return actors.flatMap(({ x, y }) => [x, y]);
});
console.log(positions.join(" "));

while (!(await lines.next()).done) console.log(round());
if (!Number.isFinite(seen)) throw new Error("a position is not a number");
gsap.ticker.sleep();
