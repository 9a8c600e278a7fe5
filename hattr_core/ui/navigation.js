// Follow the top navigation and the links between pages without leaving the session. A click goes
// to the server, which has by then received whatever was typed, and answers with the address.

const LINKS = 'a[data-testid^="stTopNav"], a[data-testid="stSidebarNavLink"], a.onward';

function listen() {
  const links = { unanswered: null };
  const report = (event) => {
    const link = event.target.closest?.(LINKS);
    if (!link || link.target === "_blank") return;
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.detail > 1) return; // the second click of a double click
    links.unanswered = `${Date.now()}`;
    const query = link.matches(".onward") ? link.search : "";
    links.send("click", { id: links.unanswered, address: link.pathname + query });
    // A phone's menu covers the page, and Streamlit, which would close it, never sees this click.
    link.closest("[data-testid=stSidebar]")?.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
  };
  addEventListener("click", report, { capture: true });
  return links;
}

// Streamlit calls this on every redraw.
export default function ({ data, setStateValue }) {
  const links = (window.hattrLinks ??= listen());
  links.send = setStateValue;
  if (!links.unanswered || data.id !== links.unanswered) return;
  links.unanswered = null;
  if (data.url === location.pathname + location.search) return;
  history.pushState(null, "", data.url);
  dispatchEvent(new PopStateEvent("popstate"));
}
