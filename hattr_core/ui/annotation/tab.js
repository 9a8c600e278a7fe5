// What the Annotate page needs of its browser tab. tab.py is the server's half.

const NAME_KEY = "hattr-annotator";
const DOUBLE_CLICK_MS = 300;
// Buttons that save something and may be followed, in the same place, by another item's.
const SAVING = "[data-testid$=FormSubmit], [data-testid=stBaseButton-primary], button[data-saves]";

export default function ({ data, setStateValue }) {
  // Session storage belongs to this tab: unlike the address, it is not passed on to a colleague.
  const stored = sessionStorage.getItem(NAME_KEY);
  if (data.name !== null) sessionStorage.setItem(NAME_KEY, data.name);
  else if (stored) setStateValue("name", stored);

  window.addEventListener("click", dropRepeatedClick, true);
  return () => window.removeEventListener("click", dropRepeatedClick, true);
}

let lastClick = null;

function dropRepeatedClick(event) {
  // A click made by the keyboard has no detail.
  if (!event.detail || !event.composedPath().some((node) => node.matches?.(SAVING))) return;
  const repeated = lastClick
    && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS
    && Math.hypot(event.clientX - lastClick.clientX, event.clientY - lastClick.clientY) < 5;
  if (event.detail > 1 || repeated) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastClick = event;
  }
}
