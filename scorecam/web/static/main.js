import { loadCatalogue } from "./api.js";
import * as night from "./night.js";
import { showOutbox } from "./outbox.js";
import { ownPages } from "./own-pages.js";
import * as pad from "./pad.js";
import * as score from "./quick.js";
import * as board from "./review.js";
import * as round from "./round.js";
import { start } from "./router.js";
import { language } from "./words.js";

document.documentElement.lang = language;
loadCatalogue().then(
  async () => Promise.all([start({ score, pad, night, round, board, ...(await ownPages()) }), showOutbox()]),
  () => document.getElementById("not-loaded").removeAttribute("hidden"),
);
