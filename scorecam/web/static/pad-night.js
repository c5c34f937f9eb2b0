// Hands a pad in to a round of the game night, whose scores are then checked against it.
import { post } from "./api.js";
import { button } from "./dom.js";
import { kept } from "./outbox.js";
import { nameRefusal } from "./pad-names.js";
import { viewOf } from "./pad-play.js";
import { afterTheNames } from "./pad-steps.js";
import { roundLink, sameName } from "./queue.js";
import { go, step } from "./router.js";
import { roundTitle } from "./seats.js";
import { choose } from "./sheets.js";
import { t } from "./words.js";

async function handIn(place, play) {
  const refusal = nameRefusal(play, await viewOf(play));
  if (refusal) throw refusal;
  const [{ photo, fixes }] = play.sheets;
  await post("night/pads", { ...place, photo: await kept(photo), fix: fixes, sums: play.sums, columns: play.columns });
  await go(roundLink(place.round));
}

async function checkAgainst(night) {
  const tablesOf = (round) => [...new Set(["", ...night.scores.filter((score) => sameName(score.round, round)).map(({ table }) => table)])];
  const places = [...night.rounds].reverse().flatMap(({ name }) => tablesOf(name).map((table) => ({ round: name, table })));
  const has = ({ round, table }) => night.pads.some((pad) => sameName(pad.round, round) && sameName(pad.table, table));
  const offer = (place) => [place, [roundTitle(place.round), place.table && t("table {name}", { name: place.table })].filter(Boolean).join(", "), has(place) && t("It takes the place of the earlier pad.")];
  const place = await choose(t("Check against the game night"), t("Each score on the pad becomes a claim about that round."), places.map(offer));
  if (place) await step(() => afterTheNames((play) => handIn(place, play)));
}

export const nightButton = ({ night, play }) =>
  night.rounds.length > 0 && play.sheets.length === 1 && play.columns !== "games" && button(t("Check against the game night"), () => checkAgainst(night), { class: "primary" });
