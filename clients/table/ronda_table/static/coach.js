// Hints during a match and the review after it. The host asks the referee for both.

import { faceUp } from "./cards.js";
import { h } from "./dom.js";
import { language, t } from "./language.js";
import { read } from "./reader.js";
import { explain } from "./trouble.js";

const MOST_REVIEWED = 3;
// Below this, two cards were about as good as each other.
const LEAST_LOSS = 0.5;

function reviewOf({ decisions, totalLoss }, deck) {
  const points = (loss) => loss.toLocaleString(`${language()}-MA`, { maximumFractionDigits: 1 });
  const card = (label, move) => h("figure", {}, faceUp(move.play.card, deck.name), h("figcaption", {}, label));
  const costliest = decisions.filter(({ loss }) => loss >= LEAST_LOSS).sort((a, b) => b.loss - a.loss);
  return [
    h("p", { class: "quiet" },
      t("Cards chosen: {count}. Points given up: about {points}.", { count: decisions.length, points: points(totalLoss) })),
    !costliest.length && h("p", {}, t("No card cost you much.")),
    h("ol", { class: "review" }, costliest.slice(0, MOST_REVIEWED).map(({ played, best, text }) =>
      h("li", {}, card(t("Played"), played), card(t("Better"), best), h("p", {}, text)))),
  ];
}

export class Coach {
  #host;
  #frame;
  #draw;
  #asking = false;
  #hint = null;

  constructor(host, frame, draw) {
    this.#host = host;
    this.#frame = frame;
    this.#draw = draw;
  }

  /** `hint` is the best candidate once it has come. `askHint` and `review` are there if the host has them. */
  at(scene) {
    const moment = `${scene.revision} ${language()}`;
    const askHint = async () => {
      const { move, candidates } = await this.#host.onHint();
      // Only cards are candidates, and a declaration comes before any of them.
      this.#hint = { moment, best: move.play ? candidates[0] : { move } };
    };
    const review = async () => read(t("Your costliest cards"), reviewOf(await this.#host.onReview(), scene.deck));
    return {
      asking: this.#asking,
      hint: this.#hint?.moment === moment ? this.#hint.best : null,
      askHint: this.#host.onHint && (() => this.#ask(askHint)),
      review: this.#host.onReview && (() => this.#ask(review)),
    };
  }

  async #ask(question) {
    this.#asking = true;
    this.#frame.complain(null);
    this.#draw();
    await question().catch((error) => this.#frame.complain(explain(error)));
    this.#asking = false;
    this.#draw();
  }
}
