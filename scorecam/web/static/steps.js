// Undo and Redo, which say what they will do and whose step it was.
import { call, device } from "./api.js";
import { button, h, once } from "./dom.js";
import { step } from "./router.js";
import { confirmed } from "./dialogs.js";
import { sentence, t } from "./words.js";

function described({ action, subject, by, device: theirs }) {
  const values = { subject };
  const what = {
    "add-player": t("adding {subject}", values),
    "remove-player": t("removing {subject}", values),
    "rename-player": t("the new name {subject}", values),
    "order-players": t("the new order of play"),
    "start-round": t("starting round {subject}", values),
    "save-play": t("saving the play as round {subject}", values),
    "name-night": t("the night's new name"),
    "delete-round": t("deleting round {subject}", values),
    "change-rules": t("the change to the rules of round {subject}", values),
    "change-advice": t("the change to hints and shares"),
    regulate: t("the change to the tournament's rules"),
    seat: t("the seating of round {subject}", values),
    decide: t("the decision about {subject}", values),
    "add-board": t("what was handed in for {subject}", values),
    retake: t("the new photo for {subject}", values),
    "add-photo": t("the further photo for {subject}", values),
    "remove-board": t("removing the score of {subject}", values),
    "set-aside": t("setting {subject} aside", values),
    correct: t("the correction for {subject}", values),
    rule: t("the ruling for {subject}", values),
    claim: t("the claim for {subject}", values),
    "add-pad": t("the pad for round {subject}", values),
    "remove-pad": t("removing the pad of round {subject}", values),
    assign: t("moving a board to {subject}", values),
  }[action] ?? action;
  const whose = theirs === device ? t("your step") : by ? t("a step by {name}", { name: by }) : t("a step from another device");
  return `${sentence(what)} (${whose})`;
}

export function stepsBar(night) {
  const row = (stack, label) => {
    const own = night[stack];
    if (!own) return null;
    async function reverse() {
      if (own.device !== device && !(await confirmed(t("This is somebody else's step"), described(own), label))) return;
      await step(() => call("POST", `night/${stack}`, { body: { number: own.number } }));
    }
    return h("p", { class: "spread" }, h("small", { id: stack }, described(own)), button(label, once(reverse), { "aria-describedby": stack }));
  };
  return h("div", { class: "steps" }, row("undo", `↶ ${t("Undo")}`), row("redo", `↷ ${t("Redo")}`));
}
