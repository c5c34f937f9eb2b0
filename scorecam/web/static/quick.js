// The first page: one photo in, its score out. Nothing is stored until it joins the game night.
import { Refusal, catalogue, gameNamed, post, shelf } from "./api.js";
import { boardView, editAsText, retakeAdvice } from "./board.js";
import { button, h, heading, photoButton } from "./dom.js";
import { joinButton } from "./joining.js";
import { refresh, step } from "./router.js";
import { editionMenu, rulesPanel } from "./rules.js";
import { learnButton } from "./teach.js";
import { explained, t } from "./words.js";

const NAME = "board";

/** `photos` hold a file with what the server made of it. `text` is a state that was tapped in. */
const FRESH = { photos: [], text: null, game: null, rules: [], fixes: [], claims: {}, played: [], last: false, called: "", symbols: "" };

let sitting = { ...FRESH, edition: null };
let result = null;

const held = async (file, { game, edition }) => ({ file, ...(await post("photos", { photo: file, game, edition })) });
const heldAgain = async (wanted) => ({ ...wanted, photos: await Promise.all(wanted.photos.map(({ file }) => held(file, wanted))) });

function scored({ photos, text, game, rules, fixes, claims, played, last, called, symbols }) {
  const input = text ? [text] : photos.map((photo) => photo.input);
  const claimed = Object.entries(claims).filter(([, points]) => points != null).map(([name, points]) => `${name}=${points}`);
  return post("score", { input, name: input.map(() => NAME), game, rule: rules, fix: fixes, claimed, played: played.join(), last, called, symbols });
}

/** Keeps the change only if the server takes it. */
async function adopt(wanted) {
  let answer;
  try {
    answer = await scored(wanted);
  } catch (error) {
    if (error.code !== "forgotten-photo") throw error;
    answer = await scored((wanted = await heldAgain(wanted)));
  }
  const [{ status, problems }] = answer.entries;
  if (wanted.text && status === "refused") throw new Refusal(problems[0]);
  [sitting, result] = [wanted, answer];
}

const change = (changes) => step(async () => {
  const wanted = { ...sitting, ...changes };
  await adopt("edition" in changes ? { ...(await heldAgain(wanted)), fixes: [] } : wanted);
});

const begin = (file) => step(async () => {
  await adopt({ ...FRESH, edition: sitting.edition, photos: [await held(file, { edition: sitting.edition })] });
  scrollTo(0, 0);
});

const addPhoto = (file) => step(async () => adopt({ ...sitting, photos: [...sitting.photos, await held(file, sitting)] }));

function reset(changes = {}) {
  [sitting, result] = [{ ...FRESH, edition: sitting.edition, ...changes }, null];
  return refresh();
}

function ways() {
  const tap = (game) => button(game.title, () => change({ ...FRESH, text: game.blank, game: game.name }));
  const editions = shelf.editions.map(({ name }) => [name, name]);
  return [
    photoButton(t("Take a photo"), begin, { capture: true, class: "primary big" }),
    h("div", { class: "buttons" }, photoButton(t("Choose a photo"), begin)),
    editions.length > 0 && editionMenu(editions, sitting.edition, reset),
    h("h2", {}, t("Or enter it by tapping")),
    h("div", { class: "buttons" }, catalogue.games.map(tap)),
  ];
}

function entryView(entry, game) {
  const [several, { photos, text, fixes, played }] = [result.entries.length > 1, sitting];
  const upload = (source) => photos[parseInt(source.split(" ")[1]) - 1];
  const pictures = entry.sources.map((source, n) => (text ? null : upload(source).pictures[(entry.pages[n] ?? 1) - 1]));
  const actions = {
    fix: (fix) => change({ fixes: [...sitting.fixes, several ? `${entry.name}:${fix}` : fix] }),
    restate: (text) => change({ text, game: game.name, fixes: [], claims: {}, played: [] }),
    claim: (points) => change({ claims: { ...sitting.claims, [several ? entry.name : ""]: points } }),
    play: game.in_turns && ((cell) => change({ played: played.includes(cell) ? played.filter((c) => c !== cell) : [...played, cell] })),
    played,
  };
  const title = heading(several ? entry.name.replace(`${NAME}#`, `${t("Board")} `) : game.title);
  const untouched = !text && !several && (fixes.length === 0 ? "as-seen" : "corrected");
  return [
    boardView({ game, rules: result.rules, entry, pictures }, title, actions),
    h("div", { class: "buttons" }, [
      entry.state && joinButton(game, entry, sitting, untouched),
      entry.state && button(t("Edit as text"), () => editAsText(entry.state, actions.restate)),
      !several && photos.length === 1 && learnButton(entry, { photo: photos[0].file }, refresh),
      !text && !game.in_turns && photoButton(t("Add a further photo"), addPhoto),
    ]),
  ];
}

export function draw() {
  if (!result) {
    const welcome = t("Photograph the finished board from above, with all of it in the picture.");
    return [h("div", { class: "welcome" }, heading(t("Who won?")), h("p", { class: "quiet" }, welcome)), ways()];
  }
  if (result.entries.every((entry) => entry.status === "refused")) {
    const why = h("div", { class: "card warning" }, h("p", {}, explained(result.entries[0].problems[0])));
    return [heading(t("Try another photo")), why, retakeAdvice(), ways()];
  }
  const game = gameNamed(result.game);
  return [
    result.entries.map((entry) => entryView(entry, game)),
    rulesPanel(game, sitting, change),
    h("div", { class: "buttons" }, photoButton(t("New photo"), begin, { class: "primary" }), button(t("Start again"), () => reset())),
  ];
}
