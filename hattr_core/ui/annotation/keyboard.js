// The judging card. Keys act at once on a cursor that lives in the browser, so each one meets the
// item it was typed for however slow the server is. Judgments wait in an outbox, named by their
// words, and the card goes on showing the oldest of them until the server has committed it.
// A click is aimed at what is on screen, so clicks wait until the card has caught up.

const RETRY_MS = 4000;
const IMPATIENT_MS = 600;
const JUDGING = ["save", "none", "skip"];
const MOST_LARGE_BUTTONS = 20;
const MOST_BUTTONS = 48;
const KEYS = {
  enter: "save", n: "none", s: "skip", u: "unjudged", c: "comment", "/": "find",
  arrowleft: "back", b: "back", backspace: "back", arrowright: "forward",
  e: "evidence", g: "guess", v: "votes",
};
const READING_KEYS = { l: "literal", f: "figurative", i: "idiom" };

// Streamlit calls the default export again for every rerun, and unmounts it between views.
const sessions = (window.hattrSessions ??= new Map());

export default function ({ data, parentElement, setStateValue }) {
  if (!sessions.has(data.session)) sessions.set(data.session, new Session(data));
  const session = sessions.get(data.session);
  session.receive(data);
  const root = parentElement.querySelector(".card");
  const card = (root.card ??= new Card(root, session));
  card.connect((message) => setStateValue("message", message));
  return () => card.disconnect();
}

const keyOf = (item) => JSON.stringify(item);
// crypto.randomUUID is missing on plain http, which is how a shared server is reached.
const token = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// One annotator's place in one task.
class Session {
  constructor(data) {
    this.data = data;
    this.prefix = `hattr-outbox:${data.session}:`;
    // One storage entry for each judgment, so that two tabs cannot overwrite each other's.
    this.outbox = Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .sort((a, b) => a.order - b.order);
    this.inFlight = null;
    this.trail = [];
    this.evidence = false;
    this.receive(data);
    this.open(this.next(-1, (vote) => !vote));
  }

  receive(data) {
    const extended = this.cursor === this.data.items.length && this.cursor < data.items.length;
    this.data = data;
    if (this.inFlight && data.answered === this.inFlight.serial && !data.error) {
      const sent = new Set(this.inFlight.judgments);
      sent.forEach((each) => localStorage.removeItem(this.prefix + each.token));
      this.outbox = this.outbox.filter((each) => !sent.has(each));
      this.inFlight = null;
    }
    this.votes = new Map([...data.votes, ...this.outbox].map((vote) => [keyOf(vote.item), vote]));
    if (extended) this.open(this.next(-1, (vote) => !vote));
  }

  get item() { return this.data.items[this.cursor]; }

  voteAt(index) { return this.votes.get(keyOf(this.data.items[index])); }

  // The first wanted item after `from`, wrapping round; past the end if there is none.
  next(from, wanted) {
    const total = this.data.items.length;
    for (let step = 1; step <= total; step++) {
      const index = (from + step) % total;
      if (index !== from && wanted(this.voteAt(index))) return index;
    }
    return total;
  }

  open(index) {
    const { start, attributes, labels } = this.data;
    this.cursor = index;
    const vote = this.voteAt(index);
    const preset = start === "everything" ? attributes : labels[index];
    this.ticked = new Set(vote?.status === "judged" ? vote.attributes : preset);
    // A vote that arrives from another tab later is not on the card, so replacing it needs a warning.
    this.revising = Boolean(vote);
    this.reading = vote?.reading ?? "";
    this.comment = vote?.comment ?? "";
    this.guess = this.others = false;
  }

  go(index) {
    if (index !== this.cursor) this.trail.push(this.cursor);
    this.open(index);
  }

  back() { this.open(this.trail.pop() ?? Math.max(0, this.cursor - 1)); }

  forward() { this.go(Math.min(this.cursor + 1, this.data.items.length)); }

  unjudged() {
    const unseen = this.next(-1, (vote) => !vote);
    const skipped = this.next(this.item ? this.cursor : -1, (vote) => vote?.status === "skipped");
    this.go(unseen < this.data.items.length ? unseen : skipped);
  }

  toggle(name) {
    if (this.item && name && !this.ticked.delete(name)) this.ticked.add(name);
  }

  chooseReading(reading) {
    if (this.item && this.data.readings) this.reading = this.reading === reading ? "" : reading;
  }

  judge(status, attributes) {
    if (!this.item) return;
    const before = this.voteAt(this.cursor);
    const order = Math.max(Date.now(), (this.outbox.at(-1)?.order ?? 0) + 1);
    const { item, comment, revising } = this;
    const reading = status === "judged" ? this.reading : "";
    const judgment = { token: token(), order, item, status, attributes, reading, comment, revising };
    this.outbox.push(judgment);
    this.votes.set(keyOf(this.item), judgment);
    this.go(this.after(before));
    localStorage.setItem(this.prefix + judgment.token, JSON.stringify(judgment));
  }

  // Revising goes on in order, and a round of the skipped items ends with the last of them.
  after(before) {
    if (!before) return this.next(this.cursor, (vote) => !vote);
    if (before.status === "judged") return this.cursor + 1;
    const open = this.next(this.cursor, (vote) => vote?.status !== "judged");
    return open > this.cursor ? open : this.data.items.length;
  }

  // What the server should show for the item, or null. Its examples need no asking for.
  get request() {
    const { item, evidence, guess, others } = this;
    return item && (this.data.examples || evidence || guess || others) ? { item, evidence, guess, others } : null;
  }
}

class Card {
  constructor(root, session) {
    this.root = root;
    this.session = session;
    this.part = (selector) => root.querySelector(selector);
    this.comment = this.part(".comment");
    this.find = this.part(".find");
    this.comment.maxLength = session.data.maxComment;
    this.comment.oninput = () => { session.comment = this.comment.value; };
    this.find.oninput = () => this.draw();
    root.onpointerdown = () => { this.aimedAt = session.outbox.length ? null : session.cursor; };
    root.onclick = (event) => {
      const button = event.target.closest("button");
      const { do: action, value } = button?.dataset ?? {};
      // The card may move on between the press and the release. The keyboard's clicks have no detail.
      const moved = event.detail && this.aimedAt !== session.cursor;
      if (!action || moved || session.outbox.length) return;
      this.act(action, value);
      // Whoever ticks with Tab and Space goes on from the same place.
      if (this.tabbed && button.hasAttribute("aria-pressed")) button.focus();
    };
    this.onKey = (event) => this.press(event);
    this.onPointer = () => { this.tabbed = false; };
    root.focus({ preventScroll: true });
  }

  connect(post) {
    this.post = post;
    // Capturing on the window comes before Streamlit's own keys, R and C.
    window.addEventListener("keydown", this.onKey, true);
    window.addEventListener("pointerdown", this.onPointer, true);
    this.timer ??= setInterval(() => this.sync(), 500);
    this.sync();
    this.draw();
  }

  disconnect() {
    window.removeEventListener("keydown", this.onKey, true);
    window.removeEventListener("pointerdown", this.onPointer, true);
    clearInterval(this.timer);
    this.timer = null;
  }

  // One message at a time: each new one would cut short the rerun that answers the last.
  sync() {
    const { session } = this;
    const waiting = session.inFlight;
    if (waiting && Date.now() < waiting.retryAt) return;
    const asked = keyOf(session.request) !== keyOf(session.data.request);
    if (!waiting && !session.outbox.length && !asked) return;
    const attempt = (waiting?.attempt ?? 0) + 1;
    const message = { serial: token(), judgments: [...session.outbox], request: session.request };
    session.inFlight = { ...message, attempt, retryAt: Date.now() + RETRY_MS * Math.min(attempt, 5) };
    this.post(message);
    this.draw();
  }

  press(event) {
    const target = event.composedPath()[0];
    if (event.key === "Tab") this.tabbed = true;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (!this.root.isConnected) return;
    if (target === this.comment || target === this.find) return this.type(event, target);
    if (target.closest?.("input, textarea, select, [role=dialog], [role=listbox], [role=menu]")) return;
    // Someone who tabbed to a control means Enter and the arrows for that control.
    if (this.tabbed && target !== this.root && /^(Enter|Arrow)/.test(event.key)) return;
    // By position too, since French keyboards have digits only with Shift.
    const digit = event.key === "/" ? null : /^\d$/.exec(event.key)?.[0] ?? /^Digit(\d)$/.exec(event.code)?.[1];
    const key = event.key.toLowerCase();
    const reading = this.session.data.readings && READING_KEYS[key];
    const action = (digit && "toggle") || (reading && "reading") || KEYS[key];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    // A held key must not judge item after item.
    if (event.repeat && !event.key.startsWith("Arrow")) return;
    this.tabbed = false;
    if (this.isImpatient(action)) return;
    this.act(action, digit ? this.session.data.attributes[(Number(digit) + 9) % 10] : reading);
  }

  // One judging key after another, with a pause, while the item is still on screen: that is someone
  // wondering whether it worked, and no judgment of the next item.
  isImpatient(action) {
    const repeated = JUDGING.includes(action) && JUDGING.includes(this.lastAction);
    return repeated && this.session.outbox.length && performance.now() - this.lastActionAt > IMPATIENT_MS;
  }

  type(event, field) {
    if (event.key === "Tab") return;
    event.stopPropagation();
    if (event.repeat || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const match = this.matches()[0];
    if (event.key === "Escape") this.act("leave");
    else if (field === this.comment) this.act("save");
    else this.act("toggle", match);
  }

  act(action, value) {
    const { session } = this;
    this.lastAction = action;
    this.lastActionAt = performance.now();
    const field = { comment: this.comment, find: this.find }[action];
    if (field) {
      // The field may be hidden behind the closing screen until this draws.
      this.draw();
      return field.focus();
    }
    ({
      toggle: () => session.toggle(value),
      reading: () => session.chooseReading(value),
      save: () => session.judge("judged", session.data.attributes.filter((name) => session.ticked.has(name))),
      none: () => session.judge("judged", []),
      skip: () => session.judge("skipped", []),
      back: () => session.back(),
      forward: () => session.forward(),
      unjudged: () => session.unjudged(),
      evidence: () => { session.evidence = !session.evidence; },
      guess: () => { session.guess = !session.guess; },
      votes: () => { session.others = !session.others; },
    })[action]?.();
    this.find.value = "";
    this.root.focus({ preventScroll: true });
    this.sync();
    this.draw();
  }

  matches() {
    const typed = this.find.value.trim().toLowerCase();
    const found = typed ? this.session.data.attributes.filter((name) => name.includes(typed)) : [];
    const rank = (name) => (name === typed ? 0 : name.startsWith(typed) ? 1 : 2);
    return found.sort((a, b) => rank(a) - rank(b)).slice(0, 10);
  }

  draw() {
    const { session, part } = this;
    const { items, error } = session.data;
    const [pending] = session.outbox;
    const item = pending?.item ?? session.item;
    const index = pending ? items.findIndex((each) => keyOf(each) === keyOf(item)) : session.cursor;
    const ticked = pending ? new Set(pending.attributes) : session.ticked;
    const skipped = session.data.votes.filter((vote) => vote.status === "skipped").length;
    const judged = session.data.votes.length - skipped;
    const unseen = items.length - judged - skipped;

    this.root.classList.toggle("saving", Boolean(pending));
    part(".place").textContent = item ? `Item ${index + 1} of ${items.length}` : "";
    part(".tally").textContent = `${judged} judged · ${skipped} skipped · ${unseen} to go`;
    Object.assign(part("progress"), { max: items.length, value: judged + skipped });
    part(".item").textContent = item ? item.join(" ").trim() : unseen ? "End of the list" : "All done";
    part(".state").textContent = pending ? "" : this.describe(unseen, skipped);
    part(".work").hidden = !item && !session.item;
    this.find.hidden = session.data.attributes.length <= 10;
    if (this.comment.value !== session.comment) this.comment.value = session.comment;
    this.drawAttributes(ticked);
    const reading = (pending ?? session).reading;
    part(".readings").hidden = !session.data.readings;
    for (const button of part(".readings").children) {
      button.setAttribute("aria-pressed", button.dataset.value === reading);
    }
    const label = ticked.size || !item ? "Save" : "Save as none";
    part(".primary span").textContent = item && session.data.readings && !reading ? `${label}, no reading` : label;
    for (const button of this.root.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", Boolean(pending));
    }
    for (const action of ["save", "none", "skip", "forward", "evidence", "guess", "votes"]) {
      part(`[data-do=${action}]`).disabled = !item;
    }
    part("[data-do=unjudged]").hidden = !(unseen || skipped) || Boolean(item && !session.voteAt(index)) || Boolean(pending);
    for (const [action, on] of [["evidence", session.evidence], ["guess", session.guess], ["votes", session.others]]) {
      part(`[data-do=${action}]`).setAttribute("aria-pressed", on);
    }
    part(".saved").textContent = pending ? `Saving ${session.outbox.length}…` : "All judgments are saved";
    const stalled = pending && session.inFlight?.attempt > 1;
    part(".trouble").textContent = error || (stalled
      ? "The server is not answering. This browser keeps what you typed and saves it once hattr is back."
      : "");
    const revealed = !pending && keyOf(session.request) === keyOf(session.data.request) ? session.data.revealed : [];
    part(".revealed").replaceChildren(...revealed.map((line) => element("li", line)));
  }

  describe(unseen, skipped) {
    if (this.session.item) {
      const status = this.session.voteAt(this.session.cursor)?.status;
      return { judged: "You have judged this. Saving again replaces your vote.", skipped: "You skipped this." }[status] ?? "";
    }
    if (unseen) return `Press U for the ${unseen} that you have not seen.`;
    return skipped ? `Press U to return to the ${skipped} that you skipped.` : "Every item is judged. Thank you.";
  }

  drawAttributes(ticked) {
    const { attributes } = this.session.data;
    const matches = this.matches();
    const searching = Boolean(this.find.value.trim());
    let shown = attributes;
    if (attributes.length > MOST_BUTTONS) {
      shown = searching ? matches : attributes.filter((name, place) => place < 10 || ticked.has(name));
    }
    const box = this.part(".attributes");
    box.classList.toggle("many", attributes.length > MOST_LARGE_BUTTONS && attributes.length <= MOST_BUTTONS);
    // Buttons are kept while the list is the same: replacing one in mid-click would lose the click.
    if (this.shown !== keyOf(shown)) {
      this.shown = keyOf(shown);
      box.replaceChildren(...shown.map((name) => {
        const button = element("button", name);
        const place = attributes.indexOf(name);
        if (place < 10) button.prepend(element("kbd", (place + 1) % 10));
        Object.assign(button.dataset, { do: "toggle", value: name });
        return button;
      }));
    }
    for (const button of box.children) {
      button.setAttribute("aria-pressed", ticked.has(button.dataset.value));
      button.classList.toggle("first-match", button.dataset.value === matches[0]);
      button.classList.toggle("unmatched", searching && !matches.includes(button.dataset.value));
    }
  }
}

// Always text, never markup: items and comments come from users.
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}
