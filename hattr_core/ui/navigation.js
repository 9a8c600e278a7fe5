// Report clicks on the top navigation and on links between pages. The server then opens the page.

const LINKS = 'a[data-testid^="stTopNav"], a[data-testid="stSidebarNavLink"], a.onward:not([target])';

export default function ({ setTriggerValue }) {
  // Streamlit calls this on every redraw, and one listener is enough.
  window.hattrLinks?.abort();
  window.hattrLinks = new AbortController();
  const report = (event) => {
    const link = event.target.closest?.(LINKS);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 1) return; // the second click of a double click
    setTriggerValue("clicked", link.pathname + (link.matches(".onward") ? link.search : ""));
  };
  addEventListener("click", report, { capture: true, signal: window.hattrLinks.signal });
}
