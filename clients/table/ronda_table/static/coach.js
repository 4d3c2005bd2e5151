// Hints during a match and the review after it. The host asks the referee for both.

import { language, t } from "./language.js";
import { read } from "./reader.js";
import { drawReview } from "./review.js";
import { explain } from "./trouble.js";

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
      this.#hint = { moment, best: candidates[0] ?? { move } };
    };
    const review = async () => read(t("Review"), drawReview(await this.#host.onReview(), scene.deck));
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
    await question().catch((error) => error.name === "AbortError" || this.#frame.complain(explain(error)));
    this.#asking = false;
    this.#draw();
  }
}
