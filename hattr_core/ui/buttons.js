// Report clicks on the buttons that buttons.py writes as plain HTML.

function listen() {
  const buttons = {};
  addEventListener("click", (event) => {
    const changes = event.target.closest?.("button[data-changes]")?.dataset.changes;
    if (changes) buttons.send("click", { id: Date.now(), changes: JSON.parse(changes) });
  });
  return buttons;
}

// Streamlit calls this on every redraw.
export default function ({ setStateValue }) {
  (window.hattrButtons ??= listen()).send = setStateValue;
}
