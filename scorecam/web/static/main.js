import { loadCatalogue } from "./api.js";
import * as history from "./history.js";
import * as night from "./night.js";
import { showOutbox } from "./outbox.js";
import * as pad from "./pad.js";
import * as score from "./quick.js";
import * as board from "./review.js";
import * as round from "./round.js";
import { start } from "./router.js";
import * as shelf from "./shelf.js";
import { language } from "./words.js";

document.documentElement.lang = language;
loadCatalogue().then(
  () => {
    shelf.start();
    showOutbox();
    return start({ score, pad, night, round, board, history });
  },
  () => document.getElementById("not-loaded").removeAttribute("hidden"),
);
