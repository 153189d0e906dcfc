// Loss per decision over time: a mark for each match, with its interval.
/** @import { Loss, Match } from "./messages.d.ts" */
import { svg } from "./dom.js";

const MARGIN = { left: 44, right: 16, top: 14, bottom: 30 };
const HEIGHT = 260;

/**
 * Round levels that cover these values, and zero.
 * @param {number[]} values
 */
function levels(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0.01, ...values)];
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * ([1, 2, 5].find((each) => (high - low) / (each * power) <= 5) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.ceil(high / step) - first + 1;
  return Array.from({ length: count }, (_, at) => Number(((first + at) * step).toPrecision(6)));
}

/**
 * The matches come oldest first. Those with unaided decisions are drawn.
 * @type {(matches: Match[], unit: string, width: number) => SVGElement}
 */
export function lossChart(matches, unit, width) {
  const marks = matches.flatMap((match) => {
    const loss = match.by_aid.unaided;
    return loss ? [{ match, loss }] : [];
  });
  const ticks = levels(
    marks.flatMap(({ match, loss }) => [loss.low, loss.high, match.first_choices.mean]),
  );
  const [room, bottom] = [width - MARGIN.left - MARGIN.right, HEIGHT - MARGIN.bottom];
  /** @param {number} at */
  const x = (at) => MARGIN.left + ((at + 0.5) * room) / marks.length;
  /** @param {number} loss */
  const y = (loss) =>
    bottom - ((loss - ticks[0]) / (Math.max(...ticks) - ticks[0])) * (bottom - MARGIN.top);
  const every = Math.ceil((marks.length * 90) / room);

  const lines = ticks.map((tick) => [
    svg("path", { class: tick ? "level" : "zero", d: `M${MARGIN.left} ${y(tick)}h${room}` }),
    svg("text", { x: MARGIN.left - 8, y: y(tick) + 4, "text-anchor": "end" }, tick),
  ]);
  const most = Math.max(...marks.map(({ loss }) => loss.decisions));
  /** @param {Loss} loss */
  const radius = ({ decisions }) => Math.max(2, 7 * Math.sqrt(decisions / most));
  const dots = marks.map(({ match, loss }, at) =>
    svg(
      "g",
      {},
      svg("title", {}, `${match.begun}, against ${match.against}: ${loss.text}`),
      svg("path", { class: "interval", d: `M${x(at)} ${y(loss.low)}V${y(loss.high)}` }),
      match.by_aid["taken back"] &&
        svg("circle", { class: "first-choices", cx: x(at), cy: y(match.first_choices.mean), r: 5 }),
      match.is_evening
        ? svg("rect", {
            class: "evening",
            x: x(at) - radius(loss),
            y: y(loss.mean) - radius(loss),
            width: 2 * radius(loss),
            height: 2 * radius(loss),
          })
        : svg("circle", { class: "unaided", cx: x(at), cy: y(loss.mean), r: radius(loss) }),
      at % every === 0 &&
        svg("text", { x: x(at), y: HEIGHT - 8, "text-anchor": "middle" }, match.begun.slice(5)),
    ),
  );
  const points = marks.map(({ loss }, at) => `${x(at)},${y(loss.mean)}`).join(" ");
  const label = `Loss per decision in ${unit}, match by match. The table below has the figures.`;
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": label },
    lines,
    svg("polyline", { class: "trend", points }),
    dots,
  );
}
