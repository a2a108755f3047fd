// The sidebar's Copy link, and the browser's copy of what was typed (see sif_ui/state/kept.py).
import { copyLink } from "./copy_link.js";

// Inside another site's frame, the visitor knows the app by that site's address. It is used if the
// host has named it, or if it is seen to follow the app's own; any other would lose the settings.
function addressToShare(publicAddress, page) {
  const own = new URL(location.href);
  for (const name of ["embed", "embed_options"]) own.searchParams.delete(name);
  own.pathname = own.pathname.replace(/^\/~\/\+/, ""); // Streamlit Community Cloud's inner path
  if (publicAddress) return [`${publicAddress.replace(/\/?$/, "/")}${page}${own.search}`];
  if (top === window) return [location.href];
  try {
    if (own.search && top.location.search === own.search && top.location.pathname.endsWith(page)) return [top.location.href];
  } catch {
    // another origin's address cannot be read
  }
  return [own.href, "Copied the app's own link"];
}

function keep({ session, kept, restored }, setStateValue) {
  const stored = JSON.parse(sessionStorage.getItem("sif-typed"));
  const differs = stored && JSON.stringify(stored.kept) !== JSON.stringify(kept);
  if (differs && stored.session !== session && !restored) setStateValue("restored", { session, ...stored.kept });
  else if (stored || kept.query || kept.texts.some(Boolean)) sessionStorage.setItem("sif-typed", JSON.stringify({ session, kept }));
}

// Streamlit knows the editor's text only once the box is left. A reload or Back comes before that, so
// each keystroke is stored here, and a draft that outlives its page is handed over.
function rescueDraft({ session, page, kept }, setStateValue) {
  const draft = JSON.parse(sessionStorage.getItem("sif-draft"));
  if (!draft) return;
  if (kept.texts.includes(draft.text) || !draft.text.trim()) sessionStorage.removeItem("sif-draft");
  else if (draft.session !== session || draft.page !== page) setStateValue("draft", draft.text);
}

function storing(act) {
  try {
    act();
  } catch {
    // storage is full, or forbidden in this frame; the sidebar says what a link leaves out
  }
}

// Leaving a box applies its text, which changes the address a moment after the click.
function copyAgainOnChange(button, address) {
  const [copied] = address();
  const watch = setInterval(() => {
    if (address()[0] === copied) return;
    clearInterval(watch);
    copyLink(button, ...address());
  }, 50);
  setTimeout(() => clearInterval(watch), 2000);
}

// Streamlit applies a box's text when it is left, but Escape closes a popover without leaving it.
function leaveTheBox({ key, target }) {
  if (key === "Escape" && target.matches?.("textarea")) target.blur();
}

// A popover whose state Python tracks can be reopened by a late rerun, so Apply closes it from here.
function closeTheEditor({ target }) {
  if (!target.closest?.(".st-key-apply button")) return;
  setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true })));
}

export default function ({ parentElement, data: [data], setStateValue }) {
  const button = parentElement.querySelector("button");
  const { session, page } = data;
  const address = () => addressToShare(data.publicAddress, page);
  button.onpointerdown = () => {
    button.leftABox = document.activeElement.matches("textarea, input[type=text]:not([role])");
  };
  button.onclick = () => {
    copyLink(button, ...address());
    if (button.leftABox) copyAgainOnChange(button, address);
    button.leftABox = false;
  };
  const storeDraft = ({ target }) => {
    if (!target.matches?.(".st-key-editor textarea")) return;
    storing(() => sessionStorage.setItem("sif-draft", JSON.stringify({ session, page, text: target.value })));
  };
  storing(() => {
    keep(data, setStateValue);
    rescueDraft(data, setStateValue);
  });
  parentElement.listening?.abort();
  const { signal } = (parentElement.listening = new AbortController());
  for (const [name, listener] of Object.entries({ keydown: leaveTheBox, click: closeTheEditor, input: storeDraft })) {
    addEventListener(name, listener, { capture: true, signal });
  }
  return () => parentElement.listening.abort();
}
