// Draws a play's result as a picture, to be shared.
import { h } from "./dom.js";
import { attempt } from "./feedback.js";
import { handOver } from "./handing-over.js";
import { counted, dayWords, pointsWords } from "./words.js";

const [WIDTH, MARGIN, HEAD, ROW, FOOT] = [1080, 72, 290, 128, 130];
const [PAPER, INK, QUIET, ACCENT, WHITE] = ["#f6f4ee", "#16181d", "#5a5e67", "#0d6b63", "#fff"];
const MOST_ROWS = 12;

function drawn({ title, time, finishers, winners }) {
  const rows = [...finishers].sort((a, b) => a.rank - b.rank).slice(0, MOST_ROWS);
  const canvas = h("canvas", { width: WIDTH, height: HEAD + ROW * rows.length + FOOT });
  const context = Object.assign(canvas.getContext("2d"), { textBaseline: "middle" });
  const fill = (colour, ...box) => Object.assign(context, { fillStyle: colour }).fillRect(...box);
  /** Words that lack room get smaller letters. */
  function write(words, x, y, [weight, size], colour, { align = "left", room = WIDTH - 2 * MARGIN } = {}) {
    const font = (pixels) => `${weight} ${pixels}px system-ui, sans-serif`;
    const { width } = Object.assign(context, { font: font(size) }).measureText(words);
    Object.assign(context, { font: font(Math.min(size, (size * room) / width)), fillStyle: colour, textAlign: align }).fillText(words, x, y);
  }

  fill(PAPER, 0, 0, WIDTH, canvas.height);
  write(title, MARGIN, 120, [800, 84], INK);
  write(dayWords(time), MARGIN, 206, [400, 44], QUIET);
  rows.forEach(({ player, score, rank }, n) => {
    const [top, hasWon] = [HEAD + ROW * n, winners.includes(player)];
    const [y, colour] = [top + (ROW - 12) / 2, hasWon ? WHITE : INK];
    fill(hasWon ? ACCENT : WHITE, MARGIN, top, WIDTH - 2 * MARGIN, ROW - 12);
    write(hasWon ? "★" : rank, MARGIN + 60, y, [600, 48], hasWon ? WHITE : QUIET, { align: "center" });
    write(player, MARGIN + 120, y, [600, 56], colour, { room: 560 });
    write(pointsWords(score), WIDTH - MARGIN - 36, y, [800, 60], colour, { align: "right", room: 200 });
  });
  const [y, others] = [canvas.height - FOOT / 2, finishers.length - rows.length];
  if (others > 0) write(counted("{count} more player", "{count} more players", others), MARGIN, y, [400, 36], QUIET);
  write("scorecam", WIDTH - MARGIN, y, [700, 36], ACCENT, { align: "right" });
  return canvas;
}

export const shareResult = (play) => attempt(async () => {
  const picture = await new Promise((resolve) => drawn(play).toBlob(resolve, "image/png"));
  return handOver(new File([picture], "result.png", { type: "image/png" }));
});
