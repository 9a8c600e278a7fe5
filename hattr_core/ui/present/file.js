// The deck as a file, where the scripts of offline/ answer a phrase from the audience.

import { Deck } from "./deck.js";
import { element } from "./drawing.js";
import { Model } from "./offline/model.js";
import { reply } from "./offline/slides.js";

const [slides, pack] = ["slides", "pack"].map((id) => JSON.parse(document.getElementById(id).textContent));
const TOO_OLD = { problem: "This browser cannot unpack the file’s words. Open the file in a newer one." };
// Unpacking starts once the first slide is up, so that the audience does not wait for it.
const opened = new Promise((resolve) => setTimeout(resolve)).then(() => Model.open(pack)).catch(() => null);

async function lookUp(text) {
  const model = await opened;
  return model ? reply(model, text) : TOO_OLD;
}

new Deck(document.body, slides, lookUp, false);
document.querySelector(".hint").append(element("br"), `This file needs no network. ${pack.coverage}`);
