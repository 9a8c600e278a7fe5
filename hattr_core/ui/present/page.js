// The deck inside the app, where the server answers a phrase from the audience.

import { Deck } from "./deck.js";

const PATIENCE_MS = 8000;
const NO_REPLY = { problem: "The app does not answer. Is hattr still running? The talk works without it." };
const mounted = new WeakMap();

// Streamlit calls this again, with the same parent, whenever the data changes.
export default function ({ parentElement, data, setStateValue }) {
  let host = mounted.get(parentElement);
  if (!host) {
    host = { request: null };
    const lookUp = (text) =>
      new Promise((resolve) => {
        host.request = { id: `${Date.now()} ${text}`, resolve };
        setStateValue("request", { id: host.request.id, text });
        setTimeout(resolve, PATIENCE_MS, NO_REPLY);
      });
    host.deck = new Deck(parentElement, data.slides, lookUp, true);
    mounted.set(parentElement, host);
  }
  host.deck.update(data.slides);
  if (host.request && host.request.id === data.reply.id) host.request.resolve(data.reply);
}
