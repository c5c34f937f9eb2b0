import * as night from "./night.js";
import * as score from "./quick.js";
import * as board from "./review.js";
import * as round from "./round.js";
import { start } from "./router.js";
import { language } from "./words.js";

document.documentElement.lang = language;
start({ score, night, round, board });
