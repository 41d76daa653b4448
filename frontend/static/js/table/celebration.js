/** @import { Table } from "./table.js" */
import { SUITS } from "../rules/cards.js";
import { suitMark } from "./faces.js";

const SPARKS = 64;
const FLIGHT_MS = 1900;
const SPREAD_MS = 1400;

/**
 * The win animation: suit symbols spray out of the foundations.
 * @param {Table} table
 */
export function celebrate({ root, layout, slots, glideMs }) {
  if (glideMs === 0) return;
  for (let count = 0; count < SPARKS; count++) {
    const suit = count % SUITS.length;
    const spark = suitMark(suit, `spark spark-${suit}`);
    const from = layout.corner(slots.firstFoundation + suit);
    const [x, y] = [from.x + layout.cardWidth / 3, from.y + layout.cardHeight / 3];
    const dx = Math.random() * root.clientWidth - x;
    const spin = (Math.random() - 0.5) * 900;
    const frames = Array.from({ length: 11 }, (_, tenth) => {
      const t = tenth / 10;
      const fall = (1.35 * t * t - 0.3 * t) * root.clientHeight;
      const transform = `translate(${x + dx * t}px, ${y + fall}px) rotate(${spin * t}deg)`;
      return { transform, opacity: tenth === 10 ? 0 : 1 };
    });
    root.append(spark);
    const delay = 3 * glideMs + (count / SPARKS) * SPREAD_MS;
    spark.animate(frames, { duration: FLIGHT_MS, delay }).onfinish = () => spark.remove();
  }
}
